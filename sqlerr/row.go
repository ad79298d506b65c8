package sqlerr

// BlamesRow reports whether err is the fault of a row, and so would come again however long one waited.
func BlamesRow(err error) bool {
	switch CodeOf(err) {
	case NullInRequired, DuplicateKey, CheckViolated, ColumnOutOfRange, OutOfRange, DataTruncated, DataTooLong, WrongTemporal,
		WrongColumnValue, DivisionByZero, InvalidJSON, NoDefault:
		return true
	default:
		return false
	}
}
