package protocol

// Calls from a client about site packs.
var (
	// PackList also brings the browser up to date with them.
	PackList = method[None, []ListedPack]("pack/list")
	// PackRead checks a file, or finds a pack by its name, and adds nothing.
	PackRead = method[PackSource, ListedPack]("pack/read")
	// PackAdd takes the place of the person's pack of that name.
	PackAdd    = method[PackSource, ListedPack]("pack/add")
	PackRemove = method[PackName, None]("pack/remove")
	// PackTry puts these packs in force until the next call, or the host's end.
	PackTry = method[[]File, None]("pack/try")
	// PackTeach has the browser draft rules, show them or let the person point at one.
	PackTeach = method[Teaching, Taught]("pack/teach")
	// PackDescribe asks the model for better descriptions of some tools.
	PackDescribe = method[[]PackRule, []PackRule]("pack/describe")
	// PackAttributes gives a pack as the attributes for a site's own templates.
	PackAttributes = method[Pack, File]("pack/attributes")
)

// Messages between the host and the background worker.
var (
	// BrowserPackSites gives the match patterns of the sites whose documents ask for packs. Those that are open ask again.
	BrowserPackSites = method[[]string, None]("browser/packSites")
	// BrowserPacksFor is a document's question.
	BrowserPacksFor = method[PackAsker, []AppliedPack]("browser/packsFor")
	BrowserAddress  = method[TabRef, Address]("browser/address")
	BrowserTeach    = method[Teaching, Taught]("browser/teach")
)

// PackInstance starts the instance under which a pack announces itself. The pack's hash follows.
const PackInstance = "plingside-pack-"

// PackRowTool is the capability that goes to the page of a record that is elsewhere.
const PackRowTool = "go_to_record"

// PackFault is the code of a rule that no longer fits its page.
const PackFault = "PACK_NEEDS_MENDING"

// PackRef says which pack made a declaration.
type PackRef struct {
	Name string `json:"name"`
	// Hash is the SHA-256 of its file, in hex.
	Hash string `json:"hash"`
	// Managed means that an administrator's policy ships it.
	Managed bool `json:"managed,omitempty"`
}

// PackName names a pack.
type PackName struct {
	Name string `json:"name"`
}

// PackSource is a file, or the name of a pack that was added or that ships with Plingside.
type PackSource struct {
	File *File  `json:"file,omitempty"`
	Name string `json:"name,omitempty"`
	// Site is the address at which the app is, in place of the pack's own match.
	Site string `json:"site,omitempty"`
}

// ListedPack is a pack as a person reviews it.
type ListedPack struct {
	PackRef
	Pack *Pack `json:"pack,omitempty"`
	// Text is its file.
	Text    string       `json:"text"`
	Exposed PackExposure `json:"exposed"`
	// Shipped marks one that comes with Plingside, and is off until it is added for a site.
	Shipped bool `json:"shipped,omitempty"`
	// Off says why it is not in force.
	Off *Problem `json:"off,omitempty"`
}

// PackExposure is all that a pack would let an agent do and see.
type PackExposure struct {
	Actions []PackAction `json:"actions"`
	// Data names the records' fields and the state, each with its selector.
	Data []string `json:"data"`
}

// PackAction is one of a pack's tools.
type PackAction struct {
	ID          string   `json:"id"`
	Description string   `json:"description"`
	Effect      Effect   `json:"effect"`
	Params      []string `json:"params,omitempty"`
	// Controls says what it presses.
	Controls []string `json:"controls"`
}

// PackAsker is a document. A frame gives its tab's address too.
type PackAsker struct {
	Address
	Top string `json:"top,omitempty"`
}

// AppliedPack is a pack for the documents of one origin. Its matches are paths alone.
type AppliedPack struct {
	PackRef
	Pack Pack `json:"pack"`
}

// Teaching asks one thing of a tab's top document.
type Teaching struct {
	Tab int `json:"tab"`
	// Origin is set by the host, once the policy allows it.
	Origin string `json:"origin,omitempty"`
	Draft  bool   `json:"draft,omitempty"`
	// Shown are outlined for some seconds, and the last rule of Marked, which lists its parents first, is highlighted.
	Shown   []PackRule `json:"shown,omitempty"`
	Marked  []PackRule `json:"marked,omitempty"`
	Picking bool       `json:"picking,omitempty"`
}

// Taught is the answer.
type Taught struct {
	Draft *Pack `json:"draft,omitempty"`
	// Picked is set once the picking has ended, and is empty if the person gave up.
	Picked []PackRule `json:"picked,omitzero"`
}
