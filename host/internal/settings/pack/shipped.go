package pack

import (
	"embed"
	"io/fs"
	"net/url"
	"strings"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

//go:embed shipped/*.json
var shippedFiles embed.FS

// Shipped lists the packs that come with Plingside. None is for a real site until it is added for one.
func Shipped() (packs []protocol.ListedPack) {
	names, _ := fs.Glob(shippedFiles, "shipped/*")
	for _, name := range names {
		content, _ := shippedFiles.ReadFile(name)
		if listed, err := Parse(protocol.File{Name: name, Content: content}); err == nil {
			listed.Shipped = true
			packs = append(packs, listed)
		}
	}
	return packs
}

// At gives the same pack for the app at an address.
func At(site string, listed protocol.ListedPack) (protocol.ListedPack, error) {
	parsed, err := url.Parse(strings.TrimSpace(site))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" {
		return listed, problem.New(problem.Usage, "Give the app's whole address, such as https://example.com/admin/.", "%.200q is not the address of a site.", site)
	}
	pack := *listed.Pack
	pack.Match = []string{parsed.Scheme + "://" + parsed.Host + strings.TrimRight(parsed.EscapedPath(), "/*") + "/*"}
	return Parse(FileOf(pack))
}
