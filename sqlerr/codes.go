package sqlerr

// Code is a MySQL error number.
type Code uint16

// MySQL's numbers, as clients know them.
const (
	CannotCreateFile      Code = 1
	FileNotFound          Code = 29
	DatabaseExists        Code = 1007
	NoDatabaseToDrop      Code = 1008
	DiskFull              Code = 1021
	CannotReadFile        Code = 1024
	OutOfMemory           Code = 1037
	TooManyConnections    Code = 1040
	BadHandshake          Code = 1043
	DatabaseAccessDenied  Code = 1044
	AccessDenied          Code = 1045
	NoDatabaseSelected    Code = 1046
	UnknownCommand        Code = 1047
	NullInRequired        Code = 1048
	UnknownDatabase       Code = 1049
	TableExists           Code = 1050
	UnknownTable          Code = 1051
	AmbiguousColumn       Code = 1052
	ServerShutdown        Code = 1053
	UnknownColumn         Code = 1054
	NotGrouped            Code = 1055
	CannotGroupOn         Code = 1056
	NameTooLong           Code = 1059
	DuplicateColumn       Code = 1060
	DuplicateKeyName      Code = 1061
	DuplicateKey          Code = 1062
	BadColumnSpecifier    Code = 1063
	Syntax                Code = 1064
	EmptyQuery            Code = 1065
	DuplicateAlias        Code = 1066
	InvalidDefault        Code = 1067
	MultiplePrimaryKeys   Code = 1068
	TooManyKeys           Code = 1069
	TooManyKeyParts       Code = 1070
	KeyTooLong            Code = 1071
	KeyColumnMissing      Code = 1072
	ColumnTooLong         Code = 1074
	BadAutoIncrement      Code = 1075
	BadFieldTerminators   Code = 1083
	FileExists            Code = 1086
	BadKeyPrefix          Code = 1089
	CannotDropAllColumns  Code = 1090
	CannotDrop            Code = 1091
	UnknownThread         Code = 1094
	KillDenied            Code = 1095
	NoTablesUsed          Code = 1096
	TooManyMembers        Code = 1097
	LargeHasDefault       Code = 1101
	BadDatabaseName       Code = 1102
	BadTableName          Code = 1103
	Unknown               Code = 1105
	UnknownTableIn        Code = 1109
	ColumnSpecifiedTwice  Code = 1110
	InvalidGroupFunction  Code = 1111
	UnknownCharacterSet   Code = 1115
	TooManyColumns        Code = 1117
	NoSuchAccount         Code = 1133
	ValueCount            Code = 1136
	InvalidNull           Code = 1138
	MixedAggregate        Code = 1140
	NoSuchGrant           Code = 1141
	TableAccessDenied     Code = 1142
	IllegalTableGrant     Code = 1144
	NoSuchTable           Code = 1146
	NoSuchTableGrant      Code = 1147
	PacketTooLarge        Code = 1153
	PacketsOutOfOrder     Code = 1156
	BadColumnName         Code = 1166
	LargeKeyNeedsPrefix   Code = 1170
	NullInPrimaryKey      Code = 1171
	TooManyRows           Code = 1172
	PrimaryKeyRequired    Code = 1173
	UpdateWithoutKey      Code = 1175
	NoSuchKey             Code = 1176
	UnknownVariable       Code = 1193
	IncompleteRollback    Code = 1196
	LockWaitTimeout       Code = 1205
	WrongArguments        Code = 1210
	Deadlock              Code = 1213
	WrongUsage            Code = 1221
	ColumnCountDiffers    Code = 1222
	UserLimitReached      Code = 1226
	PrivilegeRequired     Code = 1227
	SessionOnlyVariable   Code = 1228
	GlobalOnlyVariable    Code = 1229
	WrongVariableValue    Code = 1231
	WrongVariableType     Code = 1232
	NotSupported          Code = 1235
	WrongVariableUse      Code = 1238
	OperandColumns        Code = 1241
	SubqueryRows          Code = 1242
	UnknownStatement      Code = 1243
	IllegalReference      Code = 1247
	DerivedNeedsAlias     Code = 1248
	CollationMismatch     Code = 1253
	CorruptCompressedData Code = 1259
	GroupConcatCut        Code = 1260
	TooFewFields          Code = 1261
	TooManyFields         Code = 1262
	NullLoadedInRequired  Code = 1263
	ColumnOutOfRange      Code = 1264
	DataTruncated         Code = 1265
	IllegalCollationMix   Code = 1267
	CannotRevoke          Code = 1269
	IllegalCollationTrio  Code = 1270
	IllegalCollationMixes Code = 1271
	CannotConvertString   Code = 3854
	UnknownCollation      Code = 1273
	BadKeyName            Code = 1280
	UnknownEngine         Code = 1286
	NotUpdatable          Code = 1288
	OptionPrevents        Code = 1290
	DuplicateMember       Code = 1291
	WrongTemporal         Code = 1292
	InvalidOnUpdate       Code = 1294
	UnknownTimeZone       Code = 1298
	InvalidCharacters     Code = 1300
	ResultTooLarge        Code = 1301
	DoesNotExist          Code = 1305
	Interrupted           Code = 1317
	NoData                Code = 1329
	ViewNotExplained      Code = 1345
	WrongObjectKind       Code = 1347
	ViewHasVariable       Code = 1351
	ViewReadsTemporary    Code = 1352
	ViewColumnCount       Code = 1353
	InvalidView           Code = 1356
	NoSuchTrigger         Code = 1360
	NoDefault             Code = 1364
	DivisionByZero        Code = 1365
	WrongColumnValue      Code = 1366
	IllegalValue          Code = 1367
	NoBinaryLog           Code = 1381
	TooManyParameters     Code = 1390
	EmptyKeyPart          Code = 1391
	AccountChangeFailed   Code = 1396
	DataTooLong           Code = 1406
	GrantToNobody         Code = 1410
	WrongFunctionValue    Code = 1411
	DefinitionChanged     Code = 1412
	NoOpenCursor          Code = 1421
	ScaleTooBig           Code = 1425
	PrecisionTooBig       Code = 1426
	ScaleAbovePrecision   Code = 1427
	ForeignSource         Code = 1429
	ForeignQuery          Code = 1430
	BadConnectionString   Code = 1433
	WidthTooBig           Code = 1439
	DateOverflow          Code = 1441
	TooManyStatements     Code = 1461
	ViewRecursion         Code = 1462
	StringTooLong         Code = 1470
	NestedTooDeep         Code = 1473
	UnknownPlugin         Code = 1524
	WrongLiteral          Code = 1525
	EventExists           Code = 1537
	NoSuchEvent           Code = 1539
	EventBadInterval      Code = 1542
	EventEndsEarly        Code = 1543
	EventDisabled         Code = 1544
	EventSameName         Code = 1551
	TransactionInProgress Code = 1568
	EventRecursion        Code = 1576
	ArgumentCount         Code = 1582
	WrongParameters       Code = 1583
	EventNotCreated       Code = 1588
	EventNotAltered       Code = 1589
	ReadOnlyInSession     Code = 1621
	TableCommentTooLong   Code = 1628
	ColumnCommentTooLong  Code = 1629
	UnknownLocale         Code = 1649
	OutOfRange            Code = 1690
	ReadOnlyTransaction   Code = 1792
	BadYearWidth          Code = 1818
	BadPasswordHash       Code = 1827
	MalformedPacket       Code = 1835
	BadColumnSize         Code = 3013
	InvalidLogarithm      Code = 3020
	QueryTimeout          Code = 3024
	BadUserLockName       Code = 3057
	UserLockDeadlock      Code = 3058
	WrongArgumentType     Code = 3064
	OrderNotInDistinct    Code = 3065
	GeneratedSubquery     Code = 3102
	GeneratedColumnValue  Code = 3105
	GeneratedUnsupported  Code = 3106
	GeneratedReadsLater   Code = 3107
	GeneratedDepends      Code = 3108
	GeneratedReadsCounter Code = 3109
	AccountLocked         Code = 3118
	InvalidJSON           Code = 3140
	InvalidJSONArgument   Code = 3141
	InvalidJSONPath       Code = 3143
	JSONCharacterSet      Code = 3144
	InvalidJSONType       Code = 3146
	JSONPathMatchesMany   Code = 3149
	JSONInKey             Code = 3152
	JSONPathIsRoot        Code = 3153
	JSONOneOrAll          Code = 3154
	JSONTooDeep           Code = 3157
	JSONNullKey           Code = 3158
	JSONPathNotCell       Code = 3165
	BitOperandSizes       Code = 3513
	UnknownRole           Code = 3523
	RoleNotGranted        Code = 3530
	RecursiveNeedsUnion   Code = 3573
	RecursiveNeedsAnchor  Code = 3574
	RecursiveAggregate    Code = 3575
	RecursiveReference    Code = 3577
	UnknownWindow         Code = 3579
	WindowCycle           Code = 3580
	WindowPartitioned     Code = 3581
	WindowFramed          Code = 3582
	WindowOrdered         Code = 3583
	FrameStart            Code = 3584
	FrameEnd              Code = 3585
	FrameIllegal          Code = 3586
	FrameOrder            Code = 3587
	DuplicateWindow       Code = 3591
	InvalidWindowUse      Code = 3593
	GroupingArgument      Code = 3602
	RecursionLimit        Code = 3636
	JSONTableMissing      Code = 3665
	JSONTableNotScalar    Code = 3666
	RegexpArgument        Code = 3685
	RegexpIndex           Code = 3686
	RegexpSyntax          Code = 3688
	RegexpParenthesis     Code = 3691
	RegexpInterval        Code = 3693
	RegexpBracket         Code = 3696
	RegexpRange           Code = 3697
	RegexpTimeout         Code = 3699
	HasDependents         Code = 3730
	GeneratedFunction     Code = 3763
	DefaultReadsLater     Code = 3767
	DefaultReadsCounter   Code = 3768
	DefaultSubquery       Code = 3769
	DefaultFunction       Code = 3770
	DefaultVariable       Code = 3772
	DefaultIsExpression   Code = 3774
	CheckNotBoolean       Code = 3812
	CheckReadsOther       Code = 3813
	CheckFunction         Code = 3814
	CheckSubquery         Code = 3815
	CheckVariable         Code = 3816
	CheckReadsCounter     Code = 3818
	CheckViolated         Code = 3819
	CheckUnknownColumn    Code = 3820
	NoSuchCheck           Code = 3821
	DuplicateCheck        Code = 3822
	DefaultDepends        Code = 3837
	RegexpGroupName       Code = 3887
	WrongPassword         Code = 3891
	NoSuchConstraint      Code = 3940
	LocalFilesDisabled    Code = 3948
	CheckDepends          Code = 3959
	CharacterSetMismatch  Code = 3995
	RoleLoop              Code = 4027
	UserLockNameTooLong   Code = 4163
	NoColumns             Code = 4028
)

// State returns the SQLSTATE that MySQL sends with the number.
func (c Code) State() string {
	switch c {
	case TooFewFields, TooManyFields, DataTruncated:
		return "01000"
	case TooManyConnections:
		return "08004"
	case UnknownCommand, ServerShutdown, PacketTooLarge, BadHandshake, PacketsOutOfOrder:
		return "08S01"
	case ColumnCountDiffers, OperandColumns, SubqueryRows:
		return "21000"
	case ValueCount:
		return "21S01"
	case DataTooLong:
		return "22001"
	case InvalidNull:
		return "22004"
	case ColumnOutOfRange, OutOfRange:
		return "22003"
	case WrongTemporal:
		return "22007"
	case DivisionByZero:
		return "22012"
	case InvalidJSON, InvalidJSONArgument:
		return "22032"
	case NullInRequired, AmbiguousColumn, DuplicateKey:
		return "23000"
	case ReadOnlyTransaction:
		return "25006"
	case AccessDenied:
		return "28000"
	case NoDatabaseSelected:
		return "3D000"
	case Deadlock:
		return "40001"
	case DatabaseAccessDenied, UnknownDatabase, NotGrouped, CannotGroupOn, NameTooLong, DuplicateKeyName,
		BadColumnSpecifier, Syntax, EmptyQuery, DuplicateAlias, InvalidDefault, MultiplePrimaryKeys, KeyColumnMissing,
		ColumnTooLong, BadAutoIncrement, CannotDropAllColumns, CannotDrop, BadDatabaseName, BadTableName,
		ColumnSpecifiedTwice, TooManyColumns, MixedAggregate, TableAccessDenied, BadColumnName, TooManyRows,
		PrivilegeRequired, WrongVariableValue, NotSupported, DerivedNeedsAlias, CollationMismatch, UnknownEngine,
		DoesNotExist, ScaleTooBig, PrecisionTooBig, ScaleAbovePrecision, ArgumentCount, TooManyStatements, LocalFilesDisabled,
		InvalidJSONPath, UserLimitReached,
		TooManyKeys, TooManyKeyParts, LargeHasDefault, LargeKeyNeedsPrefix,
		NullInPrimaryKey, NoSuchKey, BadKeyName, WidthTooBig, JSONInKey,
		KeyTooLong, PrimaryKeyRequired, UnknownCharacterSet, NoSuchAccount, NoSuchGrant, IllegalTableGrant, NoSuchTableGrant, WrongVariableType, GrantToNobody:
		return "42000"
	case TableExists:
		return "42S01"
	case UnknownTable, UnknownTableIn, NoSuchTable:
		return "42S02"
	case DuplicateColumn:
		return "42S21"
	case UnknownColumn:
		return "42S22"
	case Interrupted:
		return "70100"
	case OutOfMemory:
		return "HY001"
	default:
		return "HY000"
	}
}
