package input

// settleParquet decides what the footers of Parquet files leave open.
func (o *opener) settleParquet() error { return nil }
