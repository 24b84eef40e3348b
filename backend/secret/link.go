package secret

import (
	"maps"
	"os"
	"slices"

	"mcpdesk/backend/config"
	"mcpdesk/backend/store"
)

// Links lists, by file, the ids of the inputs that use the user-level file's value. It is in MCP Desk's
// own folder, so that no file can ask for a link.
type Links map[string][]string

// LinkFile returns the store of the links.
func LinkFile(home store.Home) store.State[Links] {
	return store.State[Links]{Path: home.Path("links.json"), Version: 1}
}

// Set links or unlinks an input of a file.
func (l *Links) Set(file, id string, isLinked bool) {
	if *l == nil {
		*l = Links{}
	}
	ids := slices.DeleteFunc((*l)[file], func(other string) bool { return other == id })
	if isLinked {
		ids = append(ids, id)
	}
	(*l)[file] = ids
	if len(ids) == 0 {
		delete(*l, file)
	}
}

// OpenVault is [NewVault] for a file whose links count.
func OpenVault(keyring *Keyring, home store.Home, file string) *Vault {
	v := NewVault(keyring, file)
	v.links = LinkFile(home)
	v.shared = NewVault(keyring, store.Resolve(config.UserFile(home)))
	return v
}

// Shared returns the vault of the user-level file.
func (v *Vault) Shared() *Vault { return v.shared }

// IsLinked reports whether an input uses the user-level file's value.
func (v *Vault) IsLinked(id string) (bool, error) {
	if v.shared == nil {
		return false, nil
	}
	links, err := v.links.Read()
	return slices.Contains(links[v.file], id), err
}

// inputAccount returns the keyring entry that holds an input's value, and the name of that source.
func (v *Vault) inputAccount(id string) (account, source string, _ error) {
	isLinked, err := v.IsLinked(id)
	if isLinked {
		return v.shared.Account("input", id), FromLink, err
	}
	return v.Account("input", id), FromKeyring, err
}

// FilesUsing returns the files that exist and have linked an id.
func (l Links) FilesUsing(id string) (files []string) {
	for _, file := range slices.Sorted(maps.Keys(l)) {
		if _, err := os.Stat(file); err == nil && slices.Contains(l[file], id) {
			files = append(files, file)
		}
	}
	return files
}
