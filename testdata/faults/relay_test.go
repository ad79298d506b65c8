//go:build services

package faults

import (
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"sync"
	"testing"
)

// fate is what a relay does with an answer.
type fate int

const (
	pass fate = iota
	// cut sends half of it and hangs up.
	cut
	// stall sends half of it and then nothing.
	stall
)

// relay stands before one server. ZooKeeper's answers and HBase's both start with their length.
type relay struct {
	t               *testing.T
	address, target string

	mu       sync.Mutex
	listener net.Listener
	sockets  []net.Conn
	judge    func(answer []byte) fate
}

func newRelay(t *testing.T, target string) *relay {
	r := &relay{t: t, address: "127.0.0.1:0", target: target}
	r.up()
	t.Cleanup(r.down)
	return r
}

func (r *relay) up() {
	listener, err := net.Listen("tcp", r.address)
	must(r.t, err)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.listener = listener
	if address := listener.Addr().String(); address != r.address {
		r.address = address
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.carry(client, listener)
		}
	}()
}

// down ends the connections, and refuses new ones.
func (r *relay) down() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.listener != nil {
		r.listener.Close()
	}
	for _, socket := range r.sockets {
		socket.Close()
	}
	r.listener, r.sockets = nil, nil
}

// judgeBy lets judge see each answer before the client does. A nil judge passes them all.
func (r *relay) judgeBy(judge func(answer []byte) fate) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.judge = judge
}

// admit reports false for a connection that was accepted just before down.
func (r *relay) admit(client net.Conn, from net.Listener) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sockets = append(r.sockets, client)
	return r.listener == from
}

func (r *relay) fateOf(answer []byte) fate {
	r.mu.Lock()
	judge := r.judge
	r.mu.Unlock()
	if judge == nil {
		return pass
	}
	return judge(answer)
}

func (r *relay) carry(client net.Conn, from net.Listener) {
	defer client.Close()
	server, err := net.Dial("tcp", r.target)
	if err != nil {
		return
	}
	defer server.Close()
	if !r.admit(client, from) {
		return
	}
	gone := make(chan struct{})
	go func() {
		_, _ = io.Copy(server, client) // Either side may hang up.
		server.Close()
		close(gone)
	}()
	for {
		answer, err := r.nextAnswer(server)
		if err != nil {
			return
		}
		outcome := r.fateOf(answer)
		if outcome != pass {
			answer = answer[:len(answer)/2]
		}
		_, err = client.Write(answer)
		if outcome == stall {
			<-gone
		}
		if outcome != pass || err != nil {
			return
		}
	}
}

// nextAnswer puts the relay's address where hbase:meta has the server's. Both ports have five digits.
func (r *relay) nextAnswer(server net.Conn) ([]byte, error) {
	length := make([]byte, 4)
	if _, err := io.ReadFull(server, length); err != nil {
		return nil, err
	}
	answer := make([]byte, 4+binary.BigEndian.Uint32(length))
	copy(answer, length)
	_, err := io.ReadFull(server, answer[4:])
	return bytes.ReplaceAll(answer, []byte(r.target), []byte(r.address)), err
}
