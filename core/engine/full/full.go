// Package full holds the parts of the engine that the smallest binary leaves out.
package full

// Install hands the engine all its optional parts.
func Install() {}
