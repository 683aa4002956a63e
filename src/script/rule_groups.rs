//! Every rule of `grammar/script.pest`, in groups that are patterns.
//!
//! pest makes one enum of all the rules. The function that reads a group has an arm for each of its
//! rules, and names the other groups in place of a wildcard. So a new rule does not compile until
//! it is in a group here, and has its arm in that function.

/// The alternatives of `statement`.
macro_rules! statement_rule {
    () => {
        Rule::branch
            | Rule::assign
            | Rule::define
            | Rule::repeat
            | Rule::while_loop
            | Rule::break_loop
            | Rule::say
            | Rule::fail
            | Rule::roll
            | Rule::run
            | Rule::try_verb
            | Rule::move_to
            | Rule::give
            | Rule::remove
            | Rule::equip
            | Rule::unequip
            | Rule::goto
            | Rule::call_scene
            | Rule::go_back
            | Rule::again
            | Rule::leave
            | Rule::end
    };
}

/// The alternatives of `infix`. Each also has a place in `PRECEDENCE`.
macro_rules! infix_rule {
    () => {
        Rule::or
            | Rule::and
            | Rule::equal
            | Rule::not_equal
            | Rule::less_or_equal
            | Rule::greater_or_equal
            | Rule::less
            | Rule::greater
            | Rule::range
            | Rule::add
            | Rule::subtract
            | Rule::multiply
            | Rule::divide
            | Rule::remainder
    };
}

/// The alternatives of `primary`, and the `name` that an assignment starts with.
macro_rules! primary_rule {
    () => {
        Rule::number
            | Rule::boolean
            | Rule::name
            | Rule::string
            | Rule::list
            | Rule::group
            | Rule::conditional
            | Rule::call
    };
}

/// What a text or a string has between its holes.
macro_rules! prose_rule {
    () => {
        Rule::prose | Rule::double_prose | Rule::single_prose | Rule::brace | Rule::escape
    };
}

/// The alternatives of `hole`.
macro_rules! hole_rule {
    () => {
        Rule::short_end | Rule::short_else | Rule::short_hole | Rule::short_if | Rule::long_hole
    };
}

/// What a `long_hole` can hold, besides an expression.
macro_rules! tag_rule {
    () => {
        Rule::tag_if | Rule::tag_or | Rule::tag_for | Rule::tag_end | Rule::tag_pre
    };
}

/// Keywords, marks, and whatever else is only read as a part of another rule.
macro_rules! part_rule {
    () => {
        Rule::EOI
            | Rule::WHITESPACE
            | Rule::nl
            | Rule::letter
            | Rule::boundary
            | Rule::keyword
            | Rule::label
            | Rule::k_if
            | Rule::k_then
            | Rule::k_else
            | Rule::k_let
            | Rule::k_for
            | Rule::k_in
            | Rule::k_while
            | Rule::k_say
            | Rule::k_fail
            | Rule::k_roll
            | Rule::k_run
            | Rule::k_try
            | Rule::k_move
            | Rule::k_to
            | Rule::k_give
            | Rule::k_remove
            | Rule::k_equip
            | Rule::k_goto
            | Rule::k_call
            | Rule::k_end
            | Rule::k_pre
            | Rule::close_round
            | Rule::close_square
            | Rule::open_curly
            | Rule::close_curly
            | Rule::comma
            | Rule::equals
            | Rule::separator
            | Rule::not
            | Rule::negate
            | Rule::infix
            | Rule::values
            | Rule::arguments
            | Rule::property
            | Rule::index
            | Rule::primary
            | Rule::operand
            | Rule::expression
            | Rule::bare
            | Rule::short
            | Rule::hole
            | Rule::close_double
            | Rule::close_single
            | Rule::assignment
            | Rule::target
            | Rule::block
            | Rule::statement
            | Rule::opens_block
            | Rule::statements
            | Rule::whole_script
            | Rule::whole_expression
            | Rule::whole_text
    };
}

pub(super) use {
    hole_rule, infix_rule, part_rule, primary_rule, prose_rule, statement_rule, tag_rule,
};
