package desk

import (
	"cmp"
	"os"
	"slices"
)

// The least size of the window.
const (
	MinWidth  = 1024
	MinHeight = 640
)

const maxEarlierFiles = 8

// windowState is what the window remembers between launches.
type windowState struct {
	LastFile string `json:"lastFile"`
	// EarlierFiles are those before LastFile, latest first.
	EarlierFiles []string `json:"earlierFiles,omitempty"`
	Size         Size     `json:"size,omitzero"`
	// Panes holds the layout of each group of panes.
	Panes map[string]Layout `json:"panes,omitempty"`
}

// Layout gives each pane of a group its share, in per cent.
type Layout = map[string]float64

// Size is that of the window. While it is maximised, the width and height are those it goes back to.
type Size struct {
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	Maximised bool `json:"maximised"`
}

func (s *windowState) open(path string) {
	earlier := slices.DeleteFunc(append([]string{s.LastFile}, s.EarlierFiles...), func(p string) bool { return p == "" || p == path })
	s.LastFile, s.EarlierFiles = path, earlier[:min(len(earlier), maxEarlierFiles)]
}

// RecentFiles lists the other files that were open and still exist, latest first.
func (w *Window) RecentFiles() []File {
	state, _ := w.state.Read() // without a memory, there are none
	// Another window may have opened a file since.
	state.open(w.Desk().opts.Path)
	files := []File{}
	for _, path := range state.EarlierFiles {
		if _, err := os.Stat(path); err == nil && path != w.UserFile() {
			files = append(files, fileAt(path))
		}
	}
	return files
}

// Size returns the size at which to open.
func (w *Window) Size() Size {
	state, _ := w.state.Read() // without a memory, the default serves
	last := state.Size
	return Size{max(cmp.Or(last.Width, 1360), MinWidth), max(cmp.Or(last.Height, 840), MinHeight), last.Maximised}
}

// KeepSize remembers a size for the next launch.
func (w *Window) KeepSize(size Size) error {
	return w.state.Update(func(s *windowState) {
		if size.Maximised {
			size.Width, size.Height = s.Size.Width, s.Size.Height
		}
		s.Size = size
	})
}

// Layouts returns those that were kept, by the name of their group.
func (w *Window) Layouts() map[string]Layout {
	state, _ := w.state.Read() // without a memory, the defaults serve
	return state.Panes
}

// KeepLayout remembers a group's layout for the next launch.
func (w *Window) KeepLayout(group string, layout Layout) error {
	return w.state.Update(func(s *windowState) {
		if s.Panes == nil {
			s.Panes = map[string]Layout{}
		}
		s.Panes[group] = layout
	})
}
