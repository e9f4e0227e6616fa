// Command tsgen prints the TypeScript types of every operation in core/api.
package main

import (
	"fmt"

	"github.com/scanlab/scanlab/core/operations"
)

func main() {
	fmt.Print(generate(operations.All()))
}
