package install

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// replaceFile renames the new file into place, since a browser may be reading or running the old one.
func replaceFile(path string, content []byte, folderMode, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return err
	}
	defer os.Remove(path + ".new")
	if err := os.WriteFile(path+".new", content, mode); err != nil {
		return err
	}
	makeWayFor(path)
	return os.Rename(path+".new", path)
}

// replaceFolder leaves the old folder whole if the new one cannot be written.
func replaceFolder(path string, files fs.FS) error {
	defer os.RemoveAll(path + ".new")
	if err := cmp.Or(os.RemoveAll(path+".new"), os.CopyFS(path+".new", files)); err != nil {
		return err
	}
	return cmp.Or(os.RemoveAll(path), os.Rename(path+".new", path))
}

// zipOf packs an extension. A manifest that is given replaces its own.
func zipOf(files fs.FS, manifest []byte) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if name == "manifest.json" && manifest != nil {
			content = manifest
		}
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	})
	err = errors.Join(err, archive.Close())
	return packed.Bytes(), err
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
