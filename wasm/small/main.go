//go:build js && wasm

// Command small is the engine that a page downloads first. It has the basic operations, on text, heap and Parquet files.
package main

import (
	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/wasm/bridge"
)

func main() {
	bridge.Serve(api.BasicOperations())
}
