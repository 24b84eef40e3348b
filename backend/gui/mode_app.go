//go:build !bindings

package gui

// GeneratingBindings is false in the app.
const GeneratingBindings = false
