//go:build bindings

package gui

// GeneratingBindings is true in the build that only writes frontend/wailsjs, and must touch nothing of the user's.
const GeneratingBindings = true
