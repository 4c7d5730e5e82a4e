package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// No database is shorter than this. SQLite would take an empty file for a new one, and write over it.
const smallestPage = 512

var errCutOff = phrase.Errorf("the file is empty or was cut off")

func isCutOff(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() < smallestPage
}

// isDamage tells a fault of the file from one of the disk or the folder. Every statement is ours, so a table or
// a column or a row that is missing, or stored JSON that is none, is the file's fault too.
func isDamage(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code, text := failure.Code()&0xff, failure.Error()
		return code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB ||
			code == codes.SQLITE_ERROR && (strings.Contains(text, "no such ") || strings.Contains(text, "malformed JSON"))
	}
	_, isGarbled := errors.AsType[*json.SyntaxError](err)
	return isGarbled || errors.Is(err, errCutOff) || errors.Is(err, sql.ErrNoRows) || problem.Is(err, protocol.CodeStoreDamaged)
}

func damaged(dir string, cause error) error {
	if problem.Is(cause, protocol.CodeStoreDamaged) {
		return cause
	}
	return problem.New(protocol.CodeStoreDamaged, "Restore it from a backup, or run `plingside data reset`, which keeps the file under another name and starts a new one.",
		"The database %s is damaged: %v.", filepath.Join(dir, fileName), cause)
}

// Check reads the whole database in a folder for damage. It gives its path, or "" if there is none yet.
func Check(dir string) (path string, err error) {
	path = filepath.Join(dir, fileName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	store, err := Open(dir)
	if err != nil {
		return path, err
	}
	defer store.Close()
	return path, store.Check()
}

func (f sqliteFile) check(s *Store) error {
	var finding string
	if err := s.db.QueryRow(`PRAGMA integrity_check(1)`).Scan(&finding); err != nil {
		return s.explain(err)
	} else if finding != "ok" {
		return damaged(f.dir, errors.New(strings.Join(strings.Fields(finding), " ")))
	}
	var isWhole bool
	err := s.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM audit_log)
		AND NOT EXISTS (SELECT 1 FROM entries WHERE NOT json_valid(entry))
		AND NOT EXISTS (SELECT 1 FROM conversations WHERE NOT json_valid(origins) OR NOT json_valid(memory))
		AND NOT EXISTS (SELECT 1 FROM permissions WHERE NOT json_valid(permissions))
		AND NOT EXISTS (SELECT 1 FROM journal WHERE NOT json_valid(intent))
		AND NOT EXISTS (SELECT 1 FROM jobs WHERE NOT json_valid(job))
		AND NOT EXISTS (SELECT 1 FROM recipes WHERE NOT json_valid(recipe))
		AND NOT EXISTS (SELECT 1 FROM row_progress WHERE NOT json_valid(progress))`).Scan(&isWhole)
	if err == nil && !isWhole {
		return damaged(f.dir, phrase.Errorf("some of its rows are missing or garbled"))
	}
	return s.explain(err)
}

// SetAside renames a damaged database, so that the next Open makes a new one, and gives the new name.
// It refuses one that is sound. The caller must have closed its own.
func SetAside(dir string) (kept string, err error) {
	path, err := Check(dir)
	if err == nil {
		return "", problem.New(problem.Usage, "Nothing needs doing.", "There is no damaged database in %s.", dir)
	} else if !isDamage(err) {
		return "", err
	}
	turn, err := takeTurn(dir)
	if err != nil {
		return "", err
	}
	defer turn.Close()
	kept = filepath.Join(dir, "plingside.damaged-"+time.Now().UTC().Format("20060102-150405.000")+".db")
	// The write-ahead log holds the latest rows, so it stays with its file.
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.Rename(path+suffix, kept+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", problem.New("store_failed", "Close every browser that runs Plingside, and try again.", "The damaged database cannot be moved: %v", err)
		}
	}
	return kept, nil
}
