package policy

import (
	"errors"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"plingside/host/internal/base/phrase"
)

// readMachine gives nothing if the machine has no policy file.
func readMachine(path string) (*Source, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Lstat(path + ".txt"); err == nil {
			return nil, invalid("The policy was saved as %s.txt; remove .txt from its name.", path)
		}
		return nil, nil
	}
	document, err := Read(path)
	if err != nil {
		return nil, err
	}
	for _, guarded := range []string{path, filepath.Dir(path)} {
		if !onlyAdministratorWrites(guarded) {
			return nil, invalid("The policy in %s cannot be trusted: %s must belong to root, and nobody else may write to it.", path, guarded)
		}
	}
	if _, err := expand(document.DataFolder); err != nil {
		return nil, invalid("The policy in %s cannot be used: %v.", path, err)
	}
	return &Source{Name: path, Document: document, folder: filepath.Dir(path)}, nil
}

// DataFolder gives the folder to which the machine's file pins this user's settings and data, or "".
// A file that cannot be used pins nothing, and stops all actions.
func DataFolder() string {
	source, _ := readMachine(MachineFile())
	if source == nil {
		return ""
	}
	folder, _ := expand(source.DataFolder)
	return folder
}

var placeholder = regexp.MustCompile(`\$\{[^}]*\}`)

func checkPlaceholders(folder string) error {
	for _, name := range placeholder.FindAllString(folder, -1) {
		if name != "${home}" && name != "${user}" && name != "${uid}" {
			return phrase.Errorf("dataFolder has %.40s, and takes only ${home}, ${user} and ${uid}", name)
		}
	}
	return nil
}

func expand(folder string) (string, error) {
	account := Account()
	if account.HomeDir == "" && (strings.Contains(folder, "${home}") || strings.Contains(folder, "${user}")) {
		return "", phrase.Errorf("dataFolder names the user, and the system does not list user %s; use ${uid}", account.Uid)
	}
	name := account.Username[strings.LastIndex(account.Username, `\`)+1:]
	return strings.NewReplacer("${home}", account.HomeDir, "${user}", name, "${uid}", account.Uid).Replace(folder), nil
}

// Account gives the user as the system knows them, never as the environment says. One that it does not list has
// only an id, which is also their name.
func Account() *user.User {
	id := strconv.Itoa(os.Getuid())
	lookUp := func() (*user.User, error) { return user.LookupId(id) }
	if runtime.GOOS == "windows" {
		lookUp = user.Current
	}
	if account, err := lookUp(); err == nil {
		return account
	}
	return &user.User{Uid: id, Username: id}
}
