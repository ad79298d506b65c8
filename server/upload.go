package server

import (
	"errors"
	"io"
	"sync"
	"time"

	"bourse/server/wire"
	"bourse/sqlerr"
)

// upload is a file on its way from the client: packets up to an empty one.
type upload struct {
	connection *connection
	timeout    time.Duration
	// mu lets the statement end while another goroutine of it is still reading.
	mu     sync.Mutex
	unread []byte
	err    error
}

// LocalFile asks the client for a file.
func (r *reply) LocalFile(name string) (io.ReadCloser, error) {
	if r.server.limit("local_infile") == 0 {
		return nil, sqlerr.New(sqlerr.LocalFilesDisabled, "This server does not allow LOAD DATA LOCAL: local_infile is OFF")
	}
	if !r.capabilities.Has(wire.LocalFiles) {
		return nil, sqlerr.New(sqlerr.LocalFilesDisabled,
			"This client does not allow LOAD DATA LOCAL; the mysql client needs --local-infile")
	}
	r.endUpload()
	r.stopWatch()
	if err := r.wire.Send(wire.AppendFileRequest(r.wire.Begin(), r.clientCharset().Encode(name))); err != nil {
		return nil, err
	}
	r.upload = &upload{connection: r.connection, timeout: r.session.Status().IdleTimeout}
	return r.upload, nil
}

func (r *reply) endUpload() {
	if r.upload != nil {
		r.upload.Close()
	}
}

func (u *upload) Read(p []byte) (int, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.unread) == 0 && u.err == nil {
		u.receive()
	}
	if u.err != nil {
		return 0, u.err
	}
	n := copy(p, u.unread)
	u.unread = u.unread[n:]
	return n, nil
}

// Close drops what is left, since the client reads no reply until it has sent everything.
func (u *upload) Close() error {
	u.mu.Lock()
	defer u.mu.Unlock()
	for u.err == nil {
		u.receive()
	}
	if errors.Is(u.err, io.EOF) {
		return nil
	}
	return u.err
}

func (u *upload) receive() {
	c := u.connection
	_ = c.socket.SetReadDeadline(deadline(u.timeout))
	packet, err := c.wire.Read()
	switch {
	case err != nil:
		// The socket's own EOF must not pass for the end of the file.
		u.err = sqlerr.New(sqlerr.Interrupted, "The client's file was cut short: %v", err)
		c.disconnect()
	case len(packet) == 0:
		u.err = io.EOF
		c.startWatch()
	}
	u.unread = packet
}
