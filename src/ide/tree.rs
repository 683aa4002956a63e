//! The keys and values of one TOML file, and what may be typed at each point of it. Unlike the
//! loader's tree, it keeps every token of a line that is wrong or unfinished.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

use crate::load::{starts_header, starts_key};
use crate::value::HashMap;

/// The node that stands for the whole file.
pub(super) const TOP: usize = 0;

/// No key of a pack lies this far down.
const DEEPEST: usize = 20;

pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// All but the spaces.
    pub(super) tokens: Vec<Token>,
    children: HashMap<(usize, String), usize>,
}

/// A key, however often it is written, or a member of an array.
#[derive(Default)]
pub(super) struct Node {
    pub(super) parent: usize,
    /// `None` for a member of an array.
    pub(super) key: Option<String>,
    pub(super) children: Vec<usize>,
    /// Each token that spells its key.
    pub(super) spellings: Vec<usize>,
    pub(super) form: Form,
    /// From its first token to its last.
    pub(super) extent: Range<usize>,
    depth: usize,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// It is only a part of longer keys.
    #[default]
    Implied,
    /// It has a header, which ends here.
    Header(usize),
    Value(Range<usize>),
}

pub(super) struct Token {
    pub(super) at: Range<usize>,
    pub(super) role: Role,
    /// What may come after it.
    pub(super) next: Expect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Key(usize),
    String(usize),
    /// A value without quotes.
    Atom(usize),
    /// A bracket that opens a value, and the one that would close it.
    Open(char),
    Close,
    Comment,
    Newline,
    Dot,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    /// One of this node's keys.
    Key(usize),
    /// The dot, `=` or `]` that follows this node's key.
    Mark(usize),
    Value(usize),
    /// A member of this array.
    Member(usize),
    Nothing,
}

impl Tree {
    pub(super) fn new(text: &str) -> Self {
        let tree =
            Self { nodes: vec![Node::default()], tokens: Vec::new(), children: HashMap::new() };
        let mut reader = Reader {
            text,
            tree,
            section: TOP,
            header: 0,
            open: Vec::new(),
            next: Expect::Key(TOP),
        };
        let source = toml_parser::Source::new(text);
        for token in source.lex() {
            let at = token.span().start()..token.span().end();
            let role = match (token.kind(), reader.next) {
                (TokenKind::Whitespace | TokenKind::Eof, _) => continue,
                (kind, Expect::Key(table)) if is_word(kind) => {
                    let mut key = String::new();
                    source.get(token).inspect(|raw| raw.decode_key(&mut key, &mut ()));
                    reader.key(table, key, &at)
                }
                (kind, _) => reader.read(kind, &at),
            };
            reader.tree.tokens.push(Token { at, role, next: reader.next });
        }
        let mut tree = reader.tree;
        for node in (1..tree.nodes.len()).rev() {
            let Node { parent, ref extent, .. } = tree.nodes[node];
            tree.nodes[parent].extent.end = tree.nodes[parent].extent.end.max(extent.end);
        }
        tree
    }

    pub(super) fn child(&self, node: usize, key: &str) -> Option<usize> {
        self.children.get(&(node, key.to_owned())).copied()
    }

    /// The keys from the top of the file down to a node.
    pub(super) fn path(&self, node: usize) -> Vec<Option<&str>> {
        self.lineage(node).into_iter().map(|node| self.nodes[node].key.as_deref()).collect()
    }

    /// The nodes from a section down to this one.
    pub(super) fn lineage(&self, node: usize) -> Vec<usize> {
        let upwards = std::iter::successors(Some(node), |&node| Some(self.nodes[node].parent));
        let mut all: Vec<_> = upwards.take_while(|&node| node != TOP).collect();
        all.reverse();
        all
    }

    /// `None` for a path through an array, too.
    pub(super) fn find(&self, path: &[Option<&str>]) -> Option<usize> {
        path.iter().try_fold(TOP, |node, key| self.child(node, (*key)?))
    }

    /// The position of the last token that starts before an offset.
    pub(super) fn before(&self, offset: usize) -> Option<usize> {
        self.tokens.partition_point(|token| token.at.start < offset).checked_sub(1)
    }

    /// The key or value that touches an offset, with its node.
    pub(super) fn at(&self, offset: usize) -> Option<(&Token, usize)> {
        [offset + 1, offset].into_iter().find_map(|offset_after| {
            let token = &self.tokens[self.before(offset_after)?];
            match token.role {
                Role::Key(node) | Role::String(node) | Role::Atom(node) => {
                    (offset <= token.at.end).then_some((token, node))
                }
                _ => None,
            }
        })
    }

    /// The position of the first token of the dotted key that a token is part of.
    pub(super) fn start_of_key(&self, mut token: usize) -> usize {
        while token > 1 && self.tokens[token - 1].role == Role::Dot {
            token -= 2;
        }
        token
    }

    /// Whether the dotted key that a token is part of stands in a header.
    pub(super) fn is_in_header(&self, token: usize, text: &str) -> bool {
        let before = self.start_of_key(token).checked_sub(1).map(|at| &self.tokens[at]);
        before.is_some_and(|it| it.role == Role::Other && &text[it.at.clone()] == "[")
    }
}

/// The sections of a TOML file in written order, each with its own keys.
pub(crate) fn sections_of(text: &str) -> Vec<(String, Vec<String>)> {
    let tree = Tree::new(text);
    let key = |&node: &usize| tree.nodes[node].key.clone();
    let keys = |&node: &usize| tree.nodes[node].children.iter().filter_map(key).collect();
    tree.nodes[TOP].children.iter().filter_map(|node| Some((key(node)?, keys(node)))).collect()
}

fn is_word(kind: TokenKind) -> bool {
    kind == TokenKind::Atom || kind.encoding().is_some()
}

struct Reader<'t> {
    text: &'t str,
    tree: Tree,
    section: usize,
    /// How many brackets open the header that is being read: two for an array of tables.
    header: usize,
    /// The arrays and inline tables that are open, each with what follows a comma in it.
    open: Vec<(usize, Expect)>,
    next: Expect,
}

impl Reader<'_> {
    fn add(&mut self, parent: usize, key: Option<String>, at: &Range<usize>) -> usize {
        let nodes = &mut self.tree.nodes;
        let (node, depth) = (nodes.len(), nodes[parent].depth + 1);
        nodes.push(Node { parent, key, extent: at.clone(), depth, ..Node::default() });
        nodes[parent].children.push(node);
        node
    }

    fn key(&mut self, table: usize, key: String, at: &Range<usize>) -> Role {
        if self.tree.nodes[table].depth >= DEEPEST {
            self.next = Expect::Nothing;
            return Role::Other;
        }
        let name = (table, key);
        let node = self.tree.children.get(&name).copied().unwrap_or_else(|| {
            let node = self.add(table, Some(name.1.clone()), at);
            self.tree.children.insert(name, node);
            node
        });
        self.tree.nodes[node].spellings.push(self.tree.tokens.len());
        self.tree.nodes[node].extent.end = at.end;
        self.next = Expect::Mark(node);
        Role::Key(node)
    }

    /// The node whose value starts here, if a value may.
    fn start_value(&mut self, at: &Range<usize>) -> Option<usize> {
        let node = match self.next {
            Expect::Value(node) => node,
            Expect::Member(array) if self.tree.nodes[array].depth < DEEPEST => {
                self.add(array, None, at)
            }
            _ => return None,
        };
        self.tree.nodes[node].form = Form::Value(at.clone());
        self.extend_value(node, at);
        Some(node)
    }

    fn extend_value(&mut self, node: usize, at: &Range<usize>) {
        let node = &mut self.tree.nodes[node];
        if let Form::Value(value) = &mut node.form {
            (value.end, node.extent.end) = (at.end, at.end);
        }
        self.next = Expect::Nothing;
    }

    fn read(&mut self, kind: TokenKind, at: &Range<usize>) -> Role {
        let previous = self.tree.tokens.last().map_or(Role::Newline, |token| token.role);
        let starts_line = previous == Role::Newline && self.open.is_empty();
        match (kind, self.next) {
            (TokenKind::Comment, _) => return Role::Comment,
            (TokenKind::Newline, _) => return self.end_line(at),
            (TokenKind::LeftSquareBracket, Expect::Key(_)) if starts_line || self.header == 1 => {
                (self.header, self.next) = (self.header + 1, Expect::Key(TOP));
            }
            (TokenKind::RightSquareBracket, _) if self.header > 0 => self.end_header(at),
            (TokenKind::Dot, Expect::Mark(node)) => {
                // A header goes on into the latest table of an array.
                let last = self.tree.nodes[node].children.last().copied();
                let member = last.filter(|&last| self.tree.nodes[last].key.is_none());
                self.next = Expect::Key(member.unwrap_or(node));
                return Role::Dot;
            }
            // The lexer splits a decimal number at its point.
            (TokenKind::Dot | TokenKind::Atom, _) if let Role::Atom(node) = previous => {
                self.extend_value(node, at);
                return previous;
            }
            (TokenKind::Equals, Expect::Mark(node)) => self.next = Expect::Value(node),
            (TokenKind::Comma, _) => {
                self.next = self.open.last().map_or(Expect::Nothing, |&(_, next)| next);
            }
            (TokenKind::LeftSquareBracket, _) if let Some(array) = self.start_value(at) => {
                return self.open(array, Expect::Member(array), ']');
            }
            (TokenKind::LeftCurlyBracket, _) if let Some(table) = self.start_value(at) => {
                return self.open(table, Expect::Key(table), '}');
            }
            (TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket, _)
                if let Some((node, _)) = self.open.pop() =>
            {
                self.extend_value(node, at);
                return Role::Close;
            }
            _ if is_word(kind)
                && let Some(node) = self.start_value(at) =>
            {
                return if kind == TokenKind::Atom { Role::Atom(node) } else { Role::String(node) };
            }
            _ => self.next = Expect::Nothing,
        }
        Role::Other
    }

    fn open(&mut self, node: usize, next: Expect, closer: char) -> Role {
        self.open.push((node, next));
        self.next = next;
        Role::Open(closer)
    }

    fn end_header(&mut self, at: &Range<usize>) {
        if let Expect::Mark(node) = self.next {
            self.section = if self.header == 2 { self.add(node, None, at) } else { node };
            self.tree.nodes[self.section].form = Form::Header(at.start);
        }
        (self.header, self.next) = (0, Expect::Nothing);
    }

    fn end_line(&mut self, at: &Range<usize>) -> Role {
        if self.header > 0 {
            self.end_header(at);
        }
        // A bracket that is never closed ends where a line looks like a statement of its own.
        let line = &self.text[at.end..];
        let is_in_array = matches!(self.open.last(), Some((_, Expect::Member(_))));
        let is_indented_key = || starts_key(line.trim_start_matches([' ', '\t']));
        if !self.open.is_empty()
            && (starts_header(line) || starts_key(line) || is_in_array && is_indented_key())
        {
            self.open.clear();
        }
        self.next = self.open.last().map_or(Expect::Key(self.section), |&(_, next)| next);
        Role::Newline
    }
}
