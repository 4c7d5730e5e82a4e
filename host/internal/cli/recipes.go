package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/store"
	"plingside/host/internal/task/recipe"
	"plingside/protocol"
)

func recipeCommand() *cobra.Command {
	command := &cobra.Command{Use: "recipe", Short: "Replay saved tasks with no model", Args: cobra.NoArgs}
	command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	command.AddCommand(replayCommand(),
		onStore("list", "List the saved recipes", listRecipes),
		onStore("export NAME", "Print a saved recipe as a file to share", exportRecipe),
		importCommand(),
		onStore("delete NAME", "Delete a saved recipe", deleteRecipe))
	return command
}

// onStore makes a command that needs no browser, and takes the one argument that its use names, or none.
func onStore(use, short string, work func(data *store.Store, argument string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " ")),
		RunE: func(_ *cobra.Command, args []string) error {
			return withStore(func(data *store.Store) error { return work(data, strings.Join(args, "")) })
		},
	}
}

func withStore(work func(*store.Store) error) error { return withStoreFrom(store.Open, work) }

func withStoreFrom(open func(dir string) (*store.Store, error), work func(*store.Store) error) error {
	paths, err := config.Locate()
	if err != nil {
		return err
	}
	data, err := open(paths.DataDir)
	if err != nil {
		return err
	}
	defer data.Close()
	return work(data)
}

// readFile reads just past the limit, which the recipe package then refuses by name.
func readFile(path string) (protocol.File, error) {
	read := protocol.File{Name: path}
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		read.Content, err = io.ReadAll(io.LimitReader(file, recipe.MostFileBytes+1))
	}
	if err != nil {
		return read, problem.New(problem.Usage, "Check the path.", "The file cannot be read: %v", err)
	}
	return read, nil
}

func readRecipe(path string) (protocol.Recipe, error) {
	file, err := readFile(path)
	if err != nil {
		return protocol.Recipe{}, err
	}
	return recipe.Parse(file)
}

func savedRecipe(data *store.Store, name string) (protocol.Recipe, error) {
	all, err := data.Recipes()
	if err != nil {
		return protocol.Recipe{}, err
	}
	if i := slices.IndexFunc(all, func(saved protocol.Recipe) bool { return strings.EqualFold(saved.Name, name) }); i >= 0 {
		return all[i], nil
	}
	return protocol.Recipe{}, problem.New(problem.Usage, "`plingside recipe list` shows the saved ones.", "There is no recipe %q.", name)
}

func recipeText(saved protocol.Recipe) string {
	var inputs []string
	for _, input := range saved.Inputs {
		inputs = append(inputs, input.Name)
	}
	return fmt.Sprintf("%q (%s), steps: %d, at %s", saved.Name, strings.Join(inputs, ", "), len(saved.Steps), saved.URL)
}

func listRecipes(data *store.Store, _ string) error {
	all, err := data.Recipes()
	for _, saved := range all {
		say(os.Stdout, "%s", recipeText(saved))
	}
	if err == nil && len(all) == 0 {
		say(os.Stderr, "There are no recipes yet. Save a finished task in the side panel, or with run --save-recipe.")
	}
	return err
}

func exportRecipe(data *store.Store, name string) error {
	saved, err := savedRecipe(data, name)
	if err == nil {
		text, _ := json.MarshalIndent(saved, "", "  ")
		sayLines(os.Stdout, string(text))
	}
	return err
}

func importCommand() *cobra.Command {
	var name string
	command := onStore("import FILE", "Save a recipe from a file", func(data *store.Store, path string) error {
		file, err := readFile(path)
		if err != nil {
			return err
		}
		read, err := recipe.ParseAs(file, name)
		if err == nil {
			err = data.AddRecipe(read)
		}
		if problem.Is(err, protocol.CodeRecipeExists) {
			return problem.WithHint(err, "Import it under another name with --name, or delete that recipe first.")
		} else if err == nil {
			say(os.Stdout, "Saved the recipe %s", recipeText(read))
		}
		return err
	})
	command.Flags().StringVar(&name, "name", "", "save it under this `name`, in place of its own")
	return command
}

func deleteRecipe(data *store.Store, name string) error {
	saved, err := savedRecipe(data, name)
	if err != nil {
		return err
	}
	return data.DeleteRecipe(saved.Name)
}
