package store

import (
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// Recipes lists the saved recipes by name. Visitors have none, so PostgreSQL has no tables for them.
func (s *Store) Recipes() ([]protocol.Recipe, error) {
	return readAll[protocol.Recipe](s, `SELECT recipe FROM recipes WHERE owner = ? ORDER BY name`, s.owner)
}

// AddRecipe never replaces another recipe of the same name.
func (s *Store) AddRecipe(recipe protocol.Recipe) error {
	var kept string
	err := s.db.QueryRow(`INSERT INTO recipes VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET name = name RETURNING recipe`,
		s.owner, recipe.Name, text(recipe)).Scan(&kept)
	if err == nil && kept != text(recipe) {
		return problem.New(protocol.CodeRecipeExists, "Choose another name, or delete that recipe first.",
			"Another recipe is already named %q.", recipe.Name)
	}
	return s.notSaved(err)
}

// DeleteRecipe keeps the recipe's progress, so that importing it again repeats no write.
func (s *Store) DeleteRecipe(name string) error {
	return s.exec(`DELETE FROM recipes WHERE owner = ? AND name = ?`, s.owner, name)
}

// RowProgress reads how far a CSV row got into progress, if it was ever started.
func (s *Store) RowProgress(recipe, row string, progress any) error {
	return s.readJSON(s.db.QueryRow(`SELECT progress FROM row_progress WHERE owner = ? AND recipe = ? AND row = ?`, s.owner, recipe, row), progress)
}

// SaveRowProgress replaces it.
func (s *Store) SaveRowProgress(recipe, row string, progress any) error {
	return s.exec(`REPLACE INTO row_progress VALUES (?, ?, ?, ?)`, s.owner, recipe, row, text(progress))
}

// ForgetRows forgets the progress of these rows, all or none.
func (s *Store) ForgetRows(recipe string, rows []string) error {
	return s.exec(`DELETE FROM row_progress WHERE owner = ? AND recipe = ? AND row IN (SELECT value FROM json_each(?))`,
		s.owner, recipe, text(rows))
}
