package wire

import (
	"math"

	"bourse/sqlerr"
)

// OK is the reply to a command that succeeded.
type OK struct {
	Affected, InsertID uint64
	Status             Status
	Warnings           int
	Info               string
}

// Append appends the packet.
func (o OK) Append(dst []byte) []byte {
	dst = o.appendFields(append(dst, 0))
	if o.Info == "" {
		return dst
	}
	return AppendString(dst, o.Info)
}

func (o OK) appendFields(dst []byte) []byte {
	dst = AppendLength(AppendLength(dst, o.Affected), o.InsertID)
	return little.AppendUint16(little.AppendUint16(dst, uint16(o.Status)), o.warningCount())
}

func (o OK) warningCount() uint16 { return uint16(min(o.Warnings, math.MaxUint16)) }

// AppendEnd appends the packet that ends a list of rows or columns, in the form that the client asked for.
func AppendEnd(dst []byte, client Capabilities, status Status, warnings int) []byte {
	end := OK{Status: status, Warnings: warnings}
	dst = append(dst, 0xfe)
	if client.Has(DeprecateEOF) {
		return end.appendFields(dst)
	}
	return little.AppendUint16(little.AppendUint16(dst, end.warningCount()), uint16(status))
}

// AppendError appends the reply to a command that failed.
func AppendError(dst []byte, code sqlerr.Code, message string) []byte {
	dst = little.AppendUint16(append(dst, 0xff), uint16(code))
	return append(append(append(dst, '#'), code.State()...), message...)
}

// AppendRefusal appends an error that is sent in place of the greeting, where it has no SQLSTATE.
func AppendRefusal(dst []byte, code sqlerr.Code, message string) []byte {
	return append(little.AppendUint16(append(dst, 0xff), uint16(code)), message...)
}

// AppendPrepared appends the first packet of the reply to COM_STMT_PREPARE.
func AppendPrepared(dst []byte, id uint32, columns, parameters uint16) []byte {
	dst = little.AppendUint32(append(dst, 0), id)
	return append(little.AppendUint16(little.AppendUint16(dst, columns), parameters), 0, 0, 0)
}

// AppendFileRequest appends a request for the contents of one of the client's files.
func AppendFileRequest(dst []byte, name string) []byte { return append(append(dst, 0xfb), name...) }
