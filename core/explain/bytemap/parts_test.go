package bytemap_test

import "github.com/scanlab/scanlab/core/engine/full"

func init() { full.Install() }
