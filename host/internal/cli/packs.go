package cli

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/pack"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/protocol"
)

func packCommand() *cobra.Command {
	command := &cobra.Command{Use: "pack", Short: "Declare the actions of a site that you cannot edit", Args: cobra.NoArgs, RunE: needSubcommand}
	command.AddCommand(draftCommand(), packCheckCommand(),
		onPack("add PACK", "Turn on a pack, from a file or by the name of a shipped one", addPack),
		onPack("show PACK", "Print a pack's hash, sites, actions and data", func(_ *pack.Library, _ policy.Policy, listed protocol.ListedPack) error {
			printExposure(listed)
			return nil
		}),
		exportPackCommand(),
		onStore("list", "List your packs, your administrator's and the shipped ones", listPacks),
		onStore("remove NAME", "Remove one of your packs", func(data *store.Store, name string) error { return (&pack.Library{Store: data}).Remove(name) }))
	return command
}

// sourceOf takes an argument for a name unless it is a file, or looks like one.
func sourceOf(argument string) (protocol.PackSource, error) {
	if info, err := os.Stat(argument); (err != nil || info.IsDir()) && !strings.ContainsAny(argument, `/\`) && !strings.HasSuffix(strings.ToLower(argument), ".json") {
		return protocol.PackSource{Name: argument}, nil
	}
	file, err := pack.ReadFile(argument)
	return protocol.PackSource{File: &file}, err
}

// withPack finds the pack that an argument names.
func withPack(argument, site string, work func(*pack.Library, policy.Policy, protocol.ListedPack) error) error {
	source, err := sourceOf(argument)
	now, policyErr := loadPolicy("")
	if err := cmp.Or(err, policyErr); err != nil {
		return err
	}
	source.Site = site
	return withStore(func(data *store.Store) error {
		library := &pack.Library{Store: data}
		listed, err := library.Find(now, source)
		if err != nil {
			return err
		}
		return work(library, now, listed)
	})
}

func onPack(use, short string, work func(*pack.Library, policy.Policy, protocol.ListedPack) error) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1)}
	site := command.Flags().String("site", "", "the app's `address`, in place of the pack's own match")
	command.RunE = func(_ *cobra.Command, args []string) error { return withPack(args[0], *site, work) }
	return command
}

// packFiles reads the packs of --pack. A shipped one is taken to be for the site of the command's address.
func (o *options) packFiles(address string) ([]protocol.File, error) {
	files := []protocol.File{}
	for _, argument := range o.packs {
		err := withPack(argument, "", func(_ *pack.Library, _ policy.Policy, listed protocol.ListedPack) (err error) {
			if origin, _ := originOf(address); listed.Shipped {
				listed, err = pack.At(origin, listed)
			}
			files = append(files, protocol.File{Name: argument, Content: []byte(listed.Text)})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func addPack(library *pack.Library, now policy.Policy, listed protocol.ListedPack) error {
	if err := library.Add(now, listed); err != nil {
		return err
	}
	printExposure(listed)
	say(os.Stdout, "Added. If your browser does not use it yet, choose Site packs in the side panel once.")
	return nil
}

func printExposure(listed protocol.ListedPack) {
	say(os.Stdout, "%s, with the sha256 %s", listed.Name, listed.Hash)
	if listed.Pack.Description != "" {
		say(os.Stdout, "%s", listed.Pack.Description)
	}
	say(os.Stdout, "Sites: %s", strings.Join(listed.Pack.Match, ", "))
	say(os.Stdout, "Actions:")
	for _, action := range listed.Exposed.Actions {
		say(os.Stdout, "  %s(%s), %s: %s. It uses %s", action.ID, strings.Join(action.Params, ", "), action.Effect,
			strings.TrimSuffix(action.Description, "."), strings.Join(action.Controls, ", then "))
	}
	say(os.Stdout, "Data:")
	for _, line := range listed.Exposed.Data {
		say(os.Stdout, "  %s", line)
	}
}

func exportPackCommand() *cobra.Command {
	var asAttributes bool
	command := onPack("export PACK", "Print a pack as a file to share", func(_ *pack.Library, _ policy.Policy, listed protocol.ListedPack) error {
		if asAttributes {
			listed.Text = string(pack.Attributes(*listed.Pack).Content)
		}
		printFile(listed.Text)
		return nil
	})
	command.Flags().BoolVar(&asAttributes, "attributes", false, "print the attributes for the site's own templates instead")
	return command
}

// printFile keeps a file's bytes, and so its hash, unless a terminal would obey some of them.
func printFile(text string) {
	if info, err := os.Stdout.Stat(); err == nil && info.Mode()&os.ModeCharDevice == 0 {
		_, _ = os.Stdout.WriteString(text)
	} else {
		sayLines(os.Stdout, strings.TrimSuffix(text, "\n"))
	}
}

func listPacks(data *store.Store, _ string) error {
	now, err := loadPolicy("")
	if err != nil {
		return err
	}
	all, err := (&pack.Library{Store: data}).List(now)
	for _, listed := range all {
		whose := map[bool]string{true: "your administrator's", false: "yours"}[listed.Managed]
		if listed.Off != nil {
			say(os.Stdout, "%s (%s, %.12s) is off: %v", listed.Name, whose, listed.Hash, problem.Whole(listed.Off))
		} else {
			say(os.Stdout, "%s (%s, %.12s), actions: %d, on %s", listed.Name, whose, listed.Hash, len(listed.Exposed.Actions), strings.Join(listed.Pack.Match, ", "))
		}
	}
	var names []string
	for _, shipped := range pack.Shipped() {
		if !slices.ContainsFunc(all, func(listed protocol.ListedPack) bool { return listed.Name == shipped.Name }) {
			names = append(names, shipped.Name)
		}
	}
	if len(names) > 0 {
		say(os.Stderr, "These ship with Plingside, and are off until you run `plingside pack add NAME --site ADDRESS`: %s.", strings.Join(names, ", "))
	}
	return err
}
