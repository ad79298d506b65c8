package duck

import (
	"strconv"
	"strings"

	capi "github.com/duckdb/duckdb-go-bindings"
)

// countRowsRead leaves out linked sources, for which DuckDB reports an estimate.
func (s *statement) countRowsRead() {
	root := capi.GetProfilingInfo(s.conn.handle)
	s.conn.rowsRead += rowsScanned(root)
	if s.readsSources.Load() {
		s.conn.rowsRead -= rowsOfSources(root)
	}
}

func rowsOfSources(operator capi.ProfilingInfo) (rows int64) {
	if strings.EqualFold(metric(operator, "OPERATOR_NAME"), scanFunction) {
		return rowsScanned(operator)
	}
	for i := range capi.ProfilingInfoGetChildCount(operator) {
		rows += rowsOfSources(capi.ProfilingInfoGetChild(operator, i))
	}
	return rows
}

func rowsScanned(operator capi.ProfilingInfo) int64 {
	rows, _ := strconv.ParseInt(metric(operator, "CUMULATIVE_ROWS_SCANNED"), 10, 64) // 0 if nothing was profiled
	return rows
}

func metric(operator capi.ProfilingInfo, name string) string {
	found := capi.ProfilingInfoGetValue(operator, name)
	if found.Ptr == nil {
		return ""
	}
	defer capi.DestroyValue(&found)
	return capi.GetVarchar(found)
}
