package protocol

import (
	"encoding/json"
	"reflect"
)

// Version numbers the JSON-RPC messages. It rises only when an older peer could no longer work.
const Version = 1

// Method is a JSON-RPC method, typed by its parameters and its result.
type Method[Params, Result any] string

// None stands for no parameters or no result.
type None struct{}

// Signature gives a method's types.
type Signature struct{ Params, Result reflect.Type }

var signatures = map[string]Signature{}

// Signatures lists every method by name.
func Signatures() map[string]Signature { return signatures }

func method[Params, Result any](name string) Method[Params, Result] {
	signatures[name] = Signature{reflect.TypeFor[Params](), reflect.TypeFor[Result]()}
	return Method[Params, Result](name)
}

// Calls from a client (the side panel or the command line) to the host. A failure carries a Problem as
// its error's data. Those that run something answer when it has ended, and report by entries until then.
var (
	HostHello  = method[Hello, Hello]("host/hello")
	HostStatus = method[None, Status]("host/status")

	// DataReset sets a damaged database aside. The host is of no further use, and the next one starts a new database.
	DataReset = method[None, KeptFile]("data/reset")

	PageList      = method[None, []Page]("page/list")
	PageDescribe  = method[DescribeParams, Described]("page/describe")
	PageHighlight = method[HighlightParams, None]("page/highlight")

	TaskRun        = method[TaskParams, Summary]("task/run")
	TaskSetTabs    = method[TabsParams, None]("task/setTabs")
	TaskStop       = method[ConversationRef, None]("task/stop")
	TaskList       = method[None, []RunningTask]("task/list")
	ActionRun      = method[ActionParams, json.RawMessage]("action/run")
	QuestionAnswer = method[AnswerParams, None]("question/answer")

	ConversationList   = method[SearchParams, []ConversationInfo]("conversation/list")
	ConversationGet    = method[ConversationRef, Conversation]("conversation/get")
	ConversationDelete = method[ConversationRef, None]("conversation/delete")

	PermissionList    = method[None, Permissions]("permission/list")
	PermissionAllow   = method[AllowParams, Permissions]("permission/allow")
	PermissionRevoke  = method[RevokeParams, Permissions]("permission/revoke")
	PermissionSetMode = method[ModeParams, Permissions]("permission/setMode")

	ModelProviders  = method[None, []Provider]("model/providers")
	ModelList       = method[ModelChoice, []string]("model/list")
	ModelTest       = method[ModelChoice, ModelCheck]("model/test")
	ModelCancelTest = method[None, None]("model/cancelTest")
	ModelSave       = method[ModelChoice, Status]("model/save")
	ModelWarm       = method[WarmParams, None]("model/warm")
	LocalOffer      = method[None, []LocalModel]("local/offer")
	LocalStart      = method[LocalParams, Status]("local/start")
	LocalCancel     = method[None, None]("local/cancel")

	RecipeDraft  = method[DraftParams, Draft]("recipe/draft")
	RecipeSave   = method[SaveParams, Recipe]("recipe/save")
	RecipeImport = method[ImportParams, Recipe]("recipe/import")
	RecipeList   = method[None, []Recipe]("recipe/list")
	RecipeDelete = method[RecipeRef, None]("recipe/delete")
	RecipeRun    = method[ReplayParams, Replayed]("recipe/run")

	JobResume = method[ResumeParams, Replayed]("job/resume")
	JobReport = method[ReportParams, Report]("job/report")
	// TableExport gives all the matches of a step's table as CSV.
	TableExport = method[TableRef, File]("table/export")
)

// Notifications from the host to its clients.
var (
	// ConversationEntry adds an entry, or replaces the one with the same seq.
	ConversationEntry = method[EntryEvent, None]("conversation/entry")
	LocalProgress     = method[Progress, None]("local/progress")
)

// Messages between the host and the extension's background worker.
var (
	// BrowserPages notifies the host and the panels of every announcing page, whenever the list changes.
	BrowserPages = method[[]Page, None]("browser/pages")
	// BrowserRequest is answered with the page's whole response envelope.
	BrowserRequest = method[Routed[BoundRequest], json.RawMessage]("browser/request")
	// BrowserChanged passes on a page's pling:changed.
	BrowserChanged   = method[Routed[None], None]("browser/changed")
	BrowserCancel    = method[Routed[BoundCancel], None]("browser/cancel")
	BrowserHighlight = method[Routed[BoundHighlight], None]("browser/highlight")
	// BrowserOpen is answered with the tab, once the address has begun to load there.
	BrowserOpen = method[Opening, TabRef]("browser/open")
)

// Routed addresses a binding event to a page.
type Routed[Detail any] struct {
	Page   string `json:"page"`
	Detail Detail `json:"detail"`
}

// Opening loads an address in a tab or, with none, in a new one.
type Opening struct {
	Tab int    `json:"tab,omitempty"`
	URL string `json:"url"`
}

// Hello opens every connection, in both directions.
type Hello struct {
	Version int `json:"version"`
	// Release is the sender's own release, for messages to the person.
	Release string `json:"release"`
}

// KeptFile is where a file was moved to.
type KeptFile struct {
	Path string `json:"path"`
}

// Page is one announcing runtime in one document. All but its announcement comes from the browser.
type Page struct {
	// Key names the document and the instance, so a request cannot outlive the document that was described.
	Key          string       `json:"key"`
	Tab          int          `json:"tab"`
	Top          bool         `json:"top"`
	Origin       string       `json:"origin"`
	URL          string       `json:"url"`
	Title        string       `json:"title"`
	Announcement Announcement `json:"announcement"`
	// Attached means that the surface is the extension's, over a page that offered none.
	Attached bool `json:"attached,omitempty"`
	// Embedded means that the page itself shows the assistant.
	Embedded bool `json:"embedded,omitempty"`
}

// DescribeParams asks for a snapshot. It fails with "site_not_allowed" until the person allows the origin.
type DescribeParams struct {
	Page  string        `json:"page"`
	Input DescribeInput `json:"input,omitzero"`
}

// Described is a snapshot as the gate lets it through, beside the page's own envelope.
type Described struct {
	Snapshot Snapshot        `json:"snapshot"`
	Response json.RawMessage `json:"response"`
	// Withheld lists the capabilities that the policy took out of both.
	Withheld []Withheld `json:"withheld,omitempty"`
}

// HighlightParams points out a record to the person. No record clears the highlight.
type HighlightParams struct {
	Page   string `json:"page"`
	Record string `json:"record,omitempty"`
}
