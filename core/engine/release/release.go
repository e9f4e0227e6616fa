// Package release names this version of Scanlab.
package release

// Version is the release that this source is, or leads up to.
const Version = "0.1.0"
