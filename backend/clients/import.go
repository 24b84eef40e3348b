package clients

import (
	"context"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/paste"
	"mcpdesk/backend/store"
)

// Intake says what to import, and how. One of Text, File and Client is set.
type Intake struct {
	Text string `json:"text"`
	File string `json:"file"`
	// Client is the id of a client, whose user-level file is read.
	Client string `json:"client"`
	// Choices settle the servers that were found, by their position. One without a choice is added,
	// under a free name if its own is taken, unless the file has the same server already.
	Choices []Choice `json:"choices"`
	// Plaintext leaves credentials in the file, in place of moving them to the keyring.
	Plaintext bool `json:"plaintext"`
}

// Choice is what becomes of one server.
type Choice struct {
	// Action is add, replace (the server of that name) or skip. Empty leaves it to the default.
	Action string `json:"action"`
	// Name is empty to keep the default.
	Name string `json:"name"`
}

// Imported is one server that was found, with what becomes of it.
type Imported struct {
	// Found is its name where it came from, and Name the one here.
	Found     string `json:"found" mask:"-"`
	Name      string `json:"name" mask:"-"`
	Transport string `json:"transport" mask:"-"`
	Target    string `json:"target"`
	// Action is add, replace or skip.
	Action string `json:"action" mask:"-"`
	// Clash is "same" or "different" if the file has a server of the name that was found.
	Clash string  `json:"clash,omitempty" mask:"-"`
	Moved []Moved `json:"moved"`
	// Notes say what could not be carried over.
	Notes []string `json:"notes"`
	// Error says why it is skipped whatever is chosen.
	Error *fault.Error `json:"error,omitempty"`
}

func (m *Manager) source(request Intake) (paste.Source, error) {
	source := paste.Source{Text: request.Text, Target: m.Servers.Workspace()}
	path := request.File
	if request.Client != "" {
		client, err := clientfile.Find(request.Client)
		if err != nil {
			return source, err
		}
		path, _ = client.File("") // every client has a user-level file
	}
	if path == "" {
		return source, nil
	}
	path = store.Absolute(path)
	file := store.File{Path: path}.Read()
	if file.Err != nil {
		return source, file.Err
	}
	if !file.Exists {
		return source, fault.New(fault.FileMissing, "%s does not exist", path).
			WithHint(hintGiveFileOrClient())
	}
	var userLevel bool
	if source.Client, userLevel = clientfile.Owner(path); !userLevel {
		source.Workspace = config.Workspace(path)
	}
	source.Text = string(file.Text)
	return source, nil
}

// Import adds servers from elsewhere. Unless apply is set, it only tells what it would do.
func (m *Manager) Import(ctx context.Context, request Intake, apply bool) ([]Imported, error) {
	source, err := m.source(request)
	var found paste.Found
	if err == nil {
		found, err = paste.Read(source)
	}
	var im *importer
	if err == nil {
		im, err = m.importer()
	}
	if err != nil {
		return nil, err
	}
	list := []Imported{}
	im.dummies = true
	for i, server := range found.Servers {
		var choice Choice
		if i < len(request.Choices) {
			choice = request.Choices[i]
		}
		list = append(list, im.add(ctx, server, found.Inputs, choice, request.Plaintext))
	}
	if apply {
		err = im.save(ctx, "import servers")
	}
	return list, err
}
