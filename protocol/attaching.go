package protocol

// Attaching: the extension puts its own surface over a page that is built on upstream Pling and announces nothing.
var (
	// BrowserSightings notifies the host and the panels of every sighting, whenever the list changes.
	BrowserSightings = method[[]Sighting, None]("browser/sightings")
	// BrowserAttach tells the extension to attach to a document, or to leave it.
	BrowserAttach = method[Attachment, None]("browser/attach")

	PageSightings = method[None, []Sighting]("page/sightings")
	// PermissionSetAttach turns a site's switch. Turning it on allows the site, and retries what failed there.
	PermissionSetAttach = method[AttachParams, Permissions]("permission/setAttach")
)

// SightingState says how far attaching has come.
type SightingState string

// Signs were seen, and nothing more was done; it is attached; the site's meta tag forbids it; the instance
// was not found; the instance is of a kind that this release does not know.
const (
	SightingFound        SightingState = "found"
	SightingAttached     SightingState = "attached"
	SightingOptedOut     SightingState = "optedOut"
	SightingUnreachable  SightingState = "unreachable"
	SightingUnknownShape SightingState = "unknownShape"
)

// Sighting is a document that shows the signs of upstream Pling and announces no surface of its own.
type Sighting struct {
	Document string        `json:"document"`
	Tab      int           `json:"tab"`
	Top      bool          `json:"top"`
	Origin   string        `json:"origin"`
	State    SightingState `json:"state"`
}

// Attachment is the host's decision on a sighting.
type Attachment struct {
	Document string `json:"document"`
	Attach   bool   `json:"attach"`
}

// AttachParams turns attaching on or off for an origin.
type AttachParams struct {
	Origin string `json:"origin"`
	Attach bool   `json:"attach"`
}
