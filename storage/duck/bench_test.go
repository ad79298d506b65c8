package duck

import (
	"testing"

	"bourse/plan/value"
)

func BenchmarkTinyQuery(b *testing.B) {
	db, err := Open(Config{})
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	conn, err := db.Connect()
	for err == nil && b.Loop() {
		err = conn.Query(b.Context(), "SELECT 1", fieldsOf(value.IntType), discard)
	}
	if err != nil {
		b.Fatal(err)
	}
}
