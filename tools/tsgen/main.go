// Command tsgen prints the TypeScript types of every operation, and a few constants of the core.
package main

import (
	"fmt"

	"github.com/scanlab/scanlab/core/operations"
)

func main() {
	fmt.Print(generate(operations.All()), constants())
}
