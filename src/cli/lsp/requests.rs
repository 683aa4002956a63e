//! The answer to each request. A file that is no part of a pack gets `null`.

use gen_lsp_types::{
    BaseSymbolInformation, CodeAction, CodeActionKind, CodeActionParams, CodeActionRequest,
    CodeActionResponse, CompletionItem, CompletionParams, CompletionRequest, CompletionResponse,
    Definition, DefinitionParams, DefinitionRequest, DefinitionResponse, DocumentHighlight,
    DocumentHighlightParams, DocumentHighlightRequest, DocumentSymbol, DocumentSymbolParams,
    DocumentSymbolRequest, DocumentSymbolResponse, Hover, HoverParams, HoverRequest, Location,
    MarkupContent, MarkupKind, PrepareRenameParams, PrepareRenameRequest, PrepareRenameResult,
    ReferenceParams, ReferencesRequest, RenameParams, RenameRequest, Request as Method,
    SemanticToken, SemanticTokens, SemanticTokensParams, SemanticTokensRequest, SymbolInformation,
    TextDocumentPositionParams, TextEdit, WorkspaceEdit, WorkspaceSymbolParams,
    WorkspaceSymbolRequest, WorkspaceSymbolResponse,
};
use lsp_server::{ErrorCode, Request, Response};

use super::kinds::{completion_kind, symbol_kind, token_type};
use super::project::Project;
use super::workspace::Workspace;
use crate::ide::{Entry, Place, Sort};

/// A sentence for the user, if a request cannot be granted.
type Refusable<T> = Result<T, String>;

pub(super) fn answer(workspace: &Workspace, request: Request) -> Response {
    let ask = Ask { workspace, request: &request };
    let answer = ask
        .of::<CompletionRequest>(|all, it| Ok(completion(all, &it)))
        .or_else(|| ask.of::<HoverRequest>(|all, it| Ok(hover(all, &it))))
        .or_else(|| ask.of::<DefinitionRequest>(|all, it| Ok(definition(all, &it))))
        .or_else(|| ask.of::<ReferencesRequest>(|all, it| Ok(references(all, &it))))
        .or_else(|| ask.of::<DocumentHighlightRequest>(|all, it| Ok(same_names(all, &it))))
        .or_else(|| ask.of::<DocumentSymbolRequest>(|all, it| Ok(outline(all, &it))))
        .or_else(|| ask.of::<WorkspaceSymbolRequest>(|all, it| Ok(Some(symbols(all, &it)))))
        .or_else(|| ask.of::<CodeActionRequest>(|all, it| Ok(fixes(all, &it))))
        .or_else(|| ask.of::<SemanticTokensRequest>(|all, it| Ok(tokens(all, &it))))
        .or_else(|| ask.of::<PrepareRenameRequest>(|all, it| renameable(all, &it).transpose()))
        .or_else(|| ask.of::<RenameRequest>(|all, it| rename(all, &it).transpose()));
    answer.unwrap_or_else(|| {
        let message = format!("Tallow does not answer `{}`", request.method);
        Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
    })
}

struct Ask<'a> {
    workspace: &'a Workspace,
    request: &'a Request,
}

impl Ask<'_> {
    /// The response, if the request is of this method.
    fn of<M: Method>(
        &self,
        answer: fn(&Workspace, M::Params) -> Refusable<M::Result>,
    ) -> Option<Response> {
        let Request { id, method, params } = self.request;
        let refusal =
            |code: ErrorCode, message| Response::new_err(id.clone(), code as i32, message);
        (method == M::METHOD.as_str()).then(|| match serde_json::from_value(params.clone()) {
            Ok(parameters) => match answer(self.workspace, parameters) {
                Ok(result) => Response::new_ok(id.clone(), result),
                Err(message) => refusal(ErrorCode::RequestFailed, message),
            },
            Err(error) => refusal(ErrorCode::InvalidParams, error.to_string()),
        })
    }
}

/// The pack, the file and the offset that a request is about.
fn cursor<'w>(
    workspace: &'w Workspace,
    at: &TextDocumentPositionParams,
) -> Option<(&'w Project, usize, usize)> {
    let (project, file) = workspace.find(&at.text_document.uri)?;
    Some((project, file, project.offset(file, at.position)))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn completion(workspace: &Workspace, asked: &CompletionParams) -> Option<CompletionResponse> {
    let (project, file, offset) = cursor(workspace, &asked.text_document_position_params)?;
    let found = project.analysis.complete(file, offset)?;
    // A list that opened by itself at the start of a script or a block would take the Enter that
    // was meant to start a new line.
    let trigger = asked.context.as_ref().and_then(|context| context.trigger_character.as_deref());
    if matches!(trigger, Some("{" | "\"")) && found.items[0].sort == Sort::Keyword {
        return None;
    }
    let range = project.range(found.place);
    let items = found.items.into_iter().enumerate().map(|(position, item)| CompletionItem {
        kind: Some(completion_kind(item.sort)),
        detail: Some(item.detail).filter(|detail| !detail.is_empty()),
        documentation: (!item.about.is_empty()).then(|| markdown(item.about).into()),
        sort_text: Some(format!("{position:06}")),
        text_edit: Some(TextEdit { range, new_text: item.insert }.into()),
        label: item.label,
        ..CompletionItem::default()
    });
    Some(CompletionResponse::CompletionItemList(items.collect()))
}

fn hover(workspace: &Workspace, asked: &HoverParams) -> Option<Hover> {
    let (project, file, offset) = cursor(workspace, &asked.text_document_position_params)?;
    let found = project.analysis.hover(file, offset, project.answers.as_ref())?;
    Some(Hover {
        contents: markdown(found.markdown).into(),
        range: Some(project.range(found.place)),
    })
}

fn definition(workspace: &Workspace, asked: &DefinitionParams) -> Option<DefinitionResponse> {
    let (project, file, offset) = cursor(workspace, &asked.text_document_position_params)?;
    let places = project.analysis.definitions(file, offset).into_iter();
    Some(Definition::LocationList(places.map(|place| project.location(place)).collect()).into())
}

fn references(workspace: &Workspace, asked: &ReferenceParams) -> Option<Vec<Location>> {
    let (project, file, offset) = cursor(workspace, &asked.text_document_position_params)?;
    let mut places = project.analysis.references(file, offset);
    if !asked.context.include_declaration {
        let definitions = project.analysis.definitions(file, offset);
        places.retain(|place| !definitions.contains(place));
    }
    Some(places.into_iter().map(|place| project.location(place)).collect())
}

fn same_names(
    workspace: &Workspace,
    asked: &DocumentHighlightParams,
) -> Option<Vec<DocumentHighlight>> {
    let (project, file, offset) = cursor(workspace, &asked.text_document_position_params)?;
    let places = project.analysis.references(file, offset).into_iter().filter(|it| it.file == file);
    Some(
        places.map(|place| DocumentHighlight { range: project.range(place), kind: None }).collect(),
    )
}

fn outline(workspace: &Workspace, asked: &DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
    fn symbols(project: &Project, entries: Vec<Entry>) -> Vec<DocumentSymbol> {
        let symbol = |entry: Entry| {
            let (kind, children) = (symbol_kind(entry.sort), symbols(project, entry.children));
            let (whole, id) = (project.range(entry.extent), project.range(entry.place));
            DocumentSymbol::new(
                entry.name,
                Some(entry.detail),
                kind,
                None,
                None,
                whole,
                id,
                Some(children),
            )
        };
        entries.into_iter().map(symbol).collect()
    }
    let (project, file) = workspace.find(&asked.text_document.uri)?;
    Some(symbols(project, project.analysis.outline(file)).into())
}

/// The entries of every open pack whose ids hold the query's letters, in order.
fn symbols(workspace: &Workspace, asked: &WorkspaceSymbolParams) -> WorkspaceSymbolResponse {
    let (query, mut found) = (asked.query.to_lowercase(), Vec::new());
    for project in workspace.projects.values() {
        for entry in (0..project.files.len()).flat_map(|file| project.analysis.outline(file)) {
            let mut letters = entry.name.chars().flat_map(char::to_lowercase);
            if query.chars().all(|wanted| letters.any(|letter| letter == wanted)) {
                let kind = symbol_kind(entry.sort);
                let about = BaseSymbolInformation::new(entry.name, kind, None, Some(entry.detail));
                found.push(SymbolInformation::new(None, project.location(entry.place), about));
            }
        }
    }
    found.into()
}

/// The fixes for the problems on the lines that are asked about.
fn fixes(workspace: &Workspace, asked: &CodeActionParams) -> Option<Vec<CodeActionResponse>> {
    let (project, file) = workspace.find(&asked.text_document.uri)?;
    let mut actions = Vec::new();
    for problem in project.problems().iter().filter(|problem| problem.place.file == file) {
        let range = project.range(problem.place);
        if range.end.line < asked.range.start.line || asked.range.end.line < range.start.line {
            continue;
        }
        actions.extend(project.analysis.fixes(problem).into_iter().map(|fix| {
            CodeActionResponse::CodeAction(CodeAction {
                title: fix.title,
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![project.diagnostic(problem)]),
                edit: Some(project.workspace_edit(fix.edits)),
                ..CodeAction::default()
            })
        }));
    }
    Some(actions)
}

fn tokens(workspace: &Workspace, asked: &SemanticTokensParams) -> Option<SemanticTokens> {
    let (project, file) = workspace.find(&asked.text_document.uri)?;
    let mut last = gen_lsp_types::Position::default();
    let data = project.analysis.highlights(file).into_iter().map(|highlight| {
        let range = project.range(Place { file, start: highlight.start, end: highlight.end });
        let previous = std::mem::replace(&mut last, range.start);
        let delta_line = range.start.line - previous.line;
        SemanticToken {
            delta_line,
            delta_start: range.start.character
                - if delta_line == 0 { previous.character } else { 0 },
            length: range.end.character.saturating_sub(range.start.character),
            token_type: token_type(highlight.sort),
            token_modifiers_bitset: 0,
        }
    });
    Some(SemanticTokens { result_id: None, data: data.collect() })
}

fn renameable(
    workspace: &Workspace,
    asked: &PrepareRenameParams,
) -> Option<Refusable<PrepareRenameResult>> {
    let (project, file, offset) = cursor(workspace, &asked.text_document_position_params)?;
    Some(project.analysis.renameable(file, offset).map(|place| project.range(place).into()))
}

fn rename(workspace: &Workspace, asked: &RenameParams) -> Option<Refusable<WorkspaceEdit>> {
    let (project, file, offset) = cursor(workspace, &asked.text_document_position_params)?;
    Some(
        project
            .analysis
            .rename(file, offset, &asked.new_name)
            .map(|edits| project.workspace_edit(edits)),
    )
}
