package main

// ballast is never touched, and so takes no memory itself.
var ballast []byte //nolint:unused // The collector counts it.

// keepHeapRoom lets garbage gather a while. An idle server's heap is a few megabytes, which Go would collect after every few
// batches of a query, and it has no setting for a least size. A memory limit of 0 is none.
func keepHeapRoom(memoryLimit int64) {
	const most, shareOfLimit = 32 << 20, 64
	room := int64(most)
	if memoryLimit > 0 {
		room = min(room, memoryLimit/shareOfLimit)
	}
	ballast = make([]byte, room)
}
