package query

import "bourse/ingest"

// feedKinds are the words that may follow FROM in CREATE SOURCE.
var feedKinds = map[string]ingest.Kind{
	"files": ingest.Files,
}
