package hbase

import (
	"bourse/plan/value"
	"bourse/storage"
)

// SaltBucket returns the bucket in which one of Bourse's own tables keeps the rows whose first key column has that value.
func SaltBucket(first value.Value, t value.Type, buckets int) int {
	key := rowKey{fields: []storage.Field{{Type: t}}, buckets: buckets}
	return int(key.salt(key.appendPart(nil, KeyPart{}, first)))
}
