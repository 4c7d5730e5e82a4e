package cli

import (
	"cmp"
	"crypto/rsa"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/pack"
	"plingside/host/internal/settings/policy"
	"plingside/install"
	"plingside/protocol"
)

const mostKeyBytes = 64 << 10

func bundleCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bundle --policy FILE --key FILE --url ADDRESS",
		Short: "Write the signed extension and the policy files for a fleet", Args: cobra.NoArgs,
	}
	flags := command.Flags()
	policyFile := flags.String("policy", "", "the policy `file`")
	keyFile := flags.String("key", "", "the `file` of your organisation's RSA key, which decides the extension's id")
	address := flags.String("url", "", "the `address` at which you will serve the bundle's web folder")
	out := flags.String("out", "plingside-bundle", "a new `folder` to write to")
	allowUserHosts := flags.Bool("allow-user-hosts", false, "let browsers go on starting the native hosts that users install")
	packPaths := flags.StringArray("pack", nil, "ship the site pack in this `file`, pinned by its hash (repeatable)")
	command.RunE = func(*cobra.Command, []string) error {
		if *policyFile == "" || *keyFile == "" || *address == "" {
			return problem.New(problem.Usage, "Usage: plingside "+command.Use+". See docs/fleet.md.", "bundle needs --policy, --key and --url.")
		}
		document, err := policy.Read(*policyFile)
		if err != nil {
			return problem.New(problem.Usage, "Correct it, and run this again. Nothing was written.", "%v", err)
		}
		// Managed storage is then never empty, which requireManagedPolicy would take for no policy.
		document.Version = cmp.Or(document.Version, 1)
		packs, packsErr := shipPacks(&document, filepath.Dir(*policyFile), *packPaths)
		key, keyErr := readSigningKey(*keyFile)
		extensions, builtErr := builtExtensions()
		if err := cmp.Or(packsErr, keyErr, checkServingAddress(*address), checkEmpty(*out), builtErr); err != nil {
			return err
		}
		id, files, err := install.Fleet{
			Extensions: extensions, Key: key, URL: *address, AllowUserHosts: *allowUserHosts,
			Policy: jsontext.Of(document), Managed: jsontext.Of(document.ForBrowser()), Schema: policy.Schema, Packs: packs,
		}.Bundle()
		if err != nil {
			return err
		}
		if err := install.WriteBundle(*out, files); err != nil {
			return problem.New("bundle_failed", "Choose another --out.", "The bundle cannot be written: %v", err)
		}
		sayLines(os.Stdout, fmt.Sprintf(bundleSummary, *out, id, *address))
		return nil
	}
	return command
}

const bundleSummary = `The bundle is in %s. Your extension's id is %s; keep the key, or the id changes.

  web/      Serve this folder, and no other, at %s
  linux/    Install the .deb or .rpm, and copy these files to /
  windows/  Run msiexec /i with /qn EXTENSIONID=%[2]s, import the .reg or use the ADMX,
            and copy policy.json and any packs folder to %%ProgramFiles%%\Plingside
  macos/    Run install-macos.sh, deploy the profile, and copy files/ to /
  firefox/  Have Mozilla sign the .xpi in web/, and merge policies.json into your own`

// shipPacks gives the files of the policy's packs and of some more, and pins them all where the bundle will put them.
func shipPacks(document *policy.Document, folder string, more []string) (map[string][]byte, error) {
	pins, files := document.Packs, map[string][]byte{}
	document.Packs = nil
	ship := func(listed protocol.ListedPack) {
		name := fmt.Sprintf("packs/%.16s.json", listed.Hash)
		if files[name] == nil {
			files[name], document.Packs = []byte(listed.Text), append(document.Packs, policy.PinnedPack{File: name, SHA256: listed.Hash})
		}
	}
	for _, pinned := range pins {
		listed, err := pack.ReadPinned(pinned.In(folder))
		if err != nil {
			return nil, err
		}
		ship(listed)
	}
	for _, path := range more {
		file, err := pack.ReadFile(path)
		listed, parseErr := pack.Parse(file)
		if err := cmp.Or(err, parseErr); err != nil {
			return nil, err
		}
		ship(listed)
	}
	return files, nil
}

func readSigningKey(path string) (key *rsa.PrivateKey, err error) {
	var text []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		text, err = io.ReadAll(io.LimitReader(file, mostKeyBytes))
	}
	if err == nil {
		key, err = install.ParseKey(text)
	}
	if err != nil {
		return nil, problem.New(problem.Usage, "Make one, once, with: openssl genrsa -out key.pem 3072", "The key %s cannot be used: %v.", path, err)
	}
	return key, nil
}

// checkServingAddress refuses an address that a file's name cannot be added to, or that holds a password.
func checkServingAddress(address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" || parsed.Host == "" || parsed.User != nil || strings.ContainsAny(address, "?#; ") {
		return problem.New(problem.Usage, "Give a folder's address with no password or query, such as https://it.example.com/extensions.",
			"--url cannot be %q.", address)
	}
	return nil
}

// checkEmpty keeps an earlier bundle's files from being taken for part of this one.
func checkEmpty(folder string) error {
	if files, err := os.ReadDir(folder); len(files) > 0 || err != nil && !errors.Is(err, os.ErrNotExist) {
		return problem.New(problem.Usage, "Remove it, or choose another --out.", "%s is not an empty folder.", folder)
	}
	return nil
}
