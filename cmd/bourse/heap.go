package main

import "runtime/debug"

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

// boundHeap makes the collector work harder as Go's heap nears half of the memory limit. Left alone, it lets garbage grow
// to the size of what is live. A memory limit of 0 is none.
func boundHeap(memoryLimit int64) {
	const least = 256 << 20
	if memoryLimit > 0 {
		debug.SetMemoryLimit(max(memoryLimit/2, least))
	}
}
