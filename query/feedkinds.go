package query

import (
	"bourse/ingest"
	"bourse/ingest/files"
	"bourse/ingest/kafka"
	"bourse/ingest/poll"
)

// feedKinds are the words that may follow FROM in CREATE SOURCE.
var feedKinds = map[string]ingest.Kind{
	"files": files.Kind,
	"kafka": kafka.Kind,
	"http":  poll.HTTP,
	"mysql": poll.MySQL,
}
