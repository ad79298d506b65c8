package wire

// Capabilities are the parts of the protocol that a peer speaks.
type Capabilities uint32

// The capabilities that Bourse has.
const (
	LongPassword     Capabilities = 1 << 0
	FoundRows        Capabilities = 1 << 1
	LongFlag         Capabilities = 1 << 2
	ConnectWithDB    Capabilities = 1 << 3
	LocalFiles       Capabilities = 1 << 7
	Protocol41       Capabilities = 1 << 9
	Interactive      Capabilities = 1 << 10
	SSL              Capabilities = 1 << 11
	Transactions     Capabilities = 1 << 13
	SecureConnection Capabilities = 1 << 15
	MultiStatements  Capabilities = 1 << 16
	MultiResults     Capabilities = 1 << 17
	PSMultiResults   Capabilities = 1 << 18
	PluginAuth       Capabilities = 1 << 19
	ConnectAttrs     Capabilities = 1 << 20
	LongAuthData     Capabilities = 1 << 21
	DeprecateEOF     Capabilities = 1 << 24

	Offered = LongPassword | FoundRows | LongFlag | ConnectWithDB | LocalFiles | Protocol41 | Interactive | SSL |
		Transactions | SecureConnection | MultiStatements | MultiResults | PSMultiResults | PluginAuth | ConnectAttrs |
		LongAuthData | DeprecateEOF
)

// Has reports whether c includes other.
func (c Capabilities) Has(other Capabilities) bool { return c&other != 0 }

// Status is the session's state, as each reply carries it.
type Status uint16

// The bits of a Status.
const (
	InTransaction         Status = 1 << 0
	Autocommit            Status = 1 << 1
	MoreResults           Status = 1 << 3
	CursorExists          Status = 1 << 6
	LastRowSent           Status = 1 << 7
	NoBackslashEscapes    Status = 1 << 9
	InReadOnlyTransaction Status = 1 << 13
)

// Command is the first byte of a client's request.
type Command uint8

// The commands that Bourse answers.
const (
	ComQuit             Command = 0x01
	ComInitDB           Command = 0x02
	ComQuery            Command = 0x03
	ComFieldList        Command = 0x04
	ComStatistics       Command = 0x09
	ComProcessKill      Command = 0x0c
	ComPing             Command = 0x0e
	ComChangeUser       Command = 0x11
	ComStmtPrepare      Command = 0x16
	ComStmtExecute      Command = 0x17
	ComStmtSendLongData Command = 0x18
	ComStmtClose        Command = 0x19
	ComStmtReset        Command = 0x1a
	ComSetOption        Command = 0x1b
	ComStmtFetch        Command = 0x1c
	ComResetConnection  Command = 0x1f
)

// FieldType is the protocol's number for a type.
type FieldType uint8

// The types of columns and parameters.
const (
	TypeOldDecimal FieldType = 0
	TypeTiny       FieldType = 1
	TypeShort      FieldType = 2
	TypeLong       FieldType = 3
	TypeFloat      FieldType = 4
	TypeDouble     FieldType = 5
	TypeNull       FieldType = 6
	TypeTimestamp  FieldType = 7
	TypeLongLong   FieldType = 8
	TypeInt24      FieldType = 9
	TypeDate       FieldType = 10
	TypeTime       FieldType = 11
	TypeDateTime   FieldType = 12
	TypeYear       FieldType = 13
	TypeVarChar    FieldType = 15
	TypeBit        FieldType = 16
	TypeJSON       FieldType = 245
	TypeDecimal    FieldType = 246
	TypeEnum       FieldType = 247
	TypeSet        FieldType = 248
	TypeTinyBlob   FieldType = 249
	TypeMediumBlob FieldType = 250
	TypeLongBlob   FieldType = 251
	TypeBlob       FieldType = 252
	TypeVarString  FieldType = 253
	TypeString     FieldType = 254
)

// intSize returns the bytes that an integer type takes in the binary protocol, or 0 for any other type.
func (t FieldType) intSize() int {
	switch t {
	case TypeTiny:
		return 1
	case TypeShort, TypeYear:
		return 2
	case TypeLong, TypeInt24:
		return 4
	case TypeLongLong:
		return 8
	default:
		return 0
	}
}

// The authentication methods.
const (
	NativePassword = "mysql_native_password"
	CachingSHA2    = "caching_sha2_password"
)
