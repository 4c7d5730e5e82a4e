package cli

import (
	"context"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// allow gives consent for an origin and, with --attach, for attaching to it.
func (v *visit) allow(ctx context.Context, origin string) (err error) {
	if v.attach {
		_, err = rpc.Call(ctx, v.host, protocol.PermissionSetAttach, protocol.AttachParams{Origin: origin, Attach: true})
	} else {
		_, err = rpc.Call(ctx, v.host, protocol.PermissionAllow, protocol.AllowParams{Origin: origin})
	}
	// The gate refuses a blocked site in its turn, and audits that.
	if problem.Is(err, policy.Refused) && !v.attach {
		return nil
	}
	return err
}

// whyNoPage explains an address at which nothing announced itself.
func (v *visit) whyNoPage(ctx context.Context, address string) error {
	sightings, err := rpc.Call(ctx, v.host, protocol.PageSightings, protocol.None{})
	if err != nil {
		return err
	}
	if len(sightings) == 0 && len(v.packs) > 0 {
		return problem.New(protocol.CodeNoPage, "Check that the pack's match covers the address that the page ends at, and that it has not opted out. For a page behind a login, add --profile.",
			"No pack applies to %s.", address)
	} else if len(sightings) == 0 {
		return problem.New(protocol.CodeNoPage, "Plingside works on pages that ship Pling declarations or WebMCP tools; `plingside demo` serves some. For any other, `plingside pack draft URL` starts a pack.",
			"%s declares no actions: no runtime announced itself.", address)
	}
	const bridge = "The site's developer can open it to agents with the bridge in docs/other-pages.md."
	origin := sightings[0].Origin
	switch sightings[0].State {
	case protocol.SightingOptedOut:
		return problem.New(protocol.CodeNoPage, bridge, "%s is built with Pling, and has opted out of being attached to.", address)
	case protocol.SightingUnreachable:
		return problem.New(protocol.CodeNoPage, bridge, "%s is built with Pling, but its instance cannot be reached.", address)
	case protocol.SightingUnknownShape:
		return problem.New(protocol.CodeNoPage, bridge, "%s is built with a version of Pling that Plingside does not know.", address)
	default:
		flags := "--attach"
		if named, _ := originOf(address); named != origin {
			flags += " --allow-site " + origin
		}
		return problem.New(protocol.CodeNoPage, "Add "+flags+" to connect anyway. Extra checks in the site's own assistant will not apply.",
			"%s is built with Pling, but has not opened itself to outside agents.", address)
	}
}
