//! Property tests of the parser. Its tests by example are in `tests/suite/`.

mod round_trip;
