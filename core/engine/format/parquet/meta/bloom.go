package meta

import "github.com/scanlab/scanlab/core/engine/format/parquet/thrift"

// AppendBloomHeader appends the header of a split-block filter of this size.
func AppendBloomHeader(dst []byte, bytes int) []byte {
	e := thrift.Encoder{Data: dst}
	e.I32(bloomNumBytes, bytes)
	e.Union(bloomAlgorithm, bloomSplitBlock)
	e.Union(bloomHash, bloomXXHash)
	e.Union(bloomCompression, bloomUncompressed)
	return e.End()
}

// ReadBloomHeader returns the sizes of a header and of the filter after it. It is
// not ok for anything but an uncompressed split-block filter of xxHash hashes.
func ReadBloomHeader(data []byte) (header, bytes int, ok bool) {
	d := thrift.NewDecoder(data, 0)
	var algorithm, hash, compression int
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case bloomNumBytes:
			bytes = d.Size()
		case bloomAlgorithm:
			algorithm = d.Union()
		case bloomHash:
			hash = d.Union()
		case bloomCompression:
			compression = d.Union()
		default:
			d.Skip()
		}
	}
	supported := algorithm == bloomSplitBlock && hash == bloomXXHash && compression == bloomUncompressed
	return d.Offset(), bytes, supported && !d.Failed()
}
