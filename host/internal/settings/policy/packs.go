package policy

import (
	"path/filepath"
	"regexp"
	"strings"

	"plingside/host/internal/base/phrase"
)

const mostPacks = 100

var sha256Hex = regexp.MustCompile(`^[0-9a-f]{64}$`)

// PinnedPack is a site pack that an administrator ships.
type PinnedPack struct {
	// File is a full path, or one from the folder of the policy's file.
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
}

// In gives the pack with its file's whole path.
func (p PinnedPack) In(folder string) PinnedPack {
	if !filepath.IsAbs(p.File) {
		p.File = filepath.Join(folder, filepath.FromSlash(p.File))
	}
	return p
}

func tidyPacks(packs []PinnedPack) error {
	if len(packs) > mostPacks {
		return phrase.Errorf("%s must be from %d to %d", "packs", 0, mostPacks)
	}
	for i := range packs {
		pack := &packs[i]
		pack.File, pack.SHA256 = strings.TrimSpace(pack.File), strings.ToLower(strings.TrimSpace(pack.SHA256))
		if pack.File == "" || !sha256Hex.MatchString(pack.SHA256) {
			return phrase.Errorf("packs[%d] needs a file, and the sha256 that `plingside pack show FILE` prints", i)
		}
	}
	return nil
}

// Packs gives those of every source that may ship any.
func (p Policy) Packs() (packs []PinnedPack) {
	for _, s := range p.Sources {
		for _, pack := range s.Packs {
			if p.mayGrant(s) {
				packs = append(packs, pack.In(s.folder))
			}
		}
	}
	return packs
}
