package hbase

import (
	"strings"
	"testing"

	"bourse/storage/hbase/client"
)

// HBase opens no table whose coprocessor it lacks, so this one is only described.
func TestATransactionalTableIsRefused(t *testing.T) {
	schema := &client.Schema{Attributes: map[string]string{"coprocessor$5": "|org.apache.phoenix.coprocessor.OmidTransactionalProcessor|805306356|"}}
	if err := checkPhoenixSchema(schema); err == nil || !strings.Contains(err.Error(), "transactional") {
		t.Errorf("got %v", err)
	}
}
