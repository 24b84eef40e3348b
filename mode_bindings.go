//go:build bindings

package main

// generatingBindings is true in the build that only writes frontend/wailsjs, and must touch nothing of the user's.
const generatingBindings = true
