package query

import (
	"bourse/ingest"
	"bourse/ingest/files"
	"bourse/ingest/poll"
)

// feedKinds are the words that may follow FROM in CREATE SOURCE.
var feedKinds = map[string]ingest.Kind{
	"files": files.Kind,
	"http":  poll.HTTP,
	"mysql": poll.MySQL,
}
