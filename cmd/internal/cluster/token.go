package cluster

import (
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"strings"
	"sync/atomic"
)

// The built-in server and its workers prove that they know the token by mutual
// TLS 1.3. Each role's key is derived from the token, so each side knows which
// public key to expect, and the token itself is never sent. A worker shows its
// certificate only after the server has signed the handshake.
//
// Anyone may connect and see the server's public key, and then test guesses at
// the token offline. A slow, salted derivation makes each guess dear, but only a
// strong token makes it hopeless.

const (
	// tokenSubject marks a certificate whose key comes from a token. Another
	// derivation needs another name. The subject's serial number is the salt.
	tokenSubject = "qtally token 1"

	// stretchRounds is OWASP's figure for PBKDF2 with SHA-256.
	stretchRounds = 600_000

	// madePrefix marks a token as the built-in server's. Whoever asks for it in
	// clear, or with a certificate that the user has not named, is a false server.
	madePrefix = "qtk_"
)

// NewToken returns a token of 128 random bits or more.
func NewToken() string { return madePrefix + rand.Text() }

// IsMadeToken reports whether a token is of the kind that [NewToken] makes.
func IsMadeToken(token string) bool { return strings.HasPrefix(token, madePrefix) }

// tokenKeys are the certificates of both roles, for one token and salt.
type tokenKeys struct {
	salt           string
	server, worker tls.Certificate
}

func deriveKeys(token, salt string) (*tokenKeys, error) {
	master, err := pbkdf2.Key(sha256.New, token, []byte(tokenSubject+" "+salt), stretchRounds, sha256.Size)
	if err != nil {
		return nil, err
	}
	server, serverErr := deriveCertificate(master, salt, "server")
	worker, workerErr := deriveCertificate(master, salt, "worker")
	return &tokenKeys{salt, server, worker}, errors.Join(serverErr, workerErr)
}

// deriveCertificate wraps a role's key for TLS. Only the key is ever checked, so
// neither host names nor clocks matter.
func deriveCertificate(master []byte, salt, role string) (tls.Certificate, error) {
	seed, err := hkdf.Expand(sha256.New, master, role, ed25519.SeedSize)
	if err != nil {
		return tls.Certificate{}, err
	}
	key := ed25519.NewKeyFromSeed(seed)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: tokenSubject, SerialNumber: salt}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}

var (
	errWrongToken     = errors.New("the token is missing or wrong, or the server is not this count's")
	errOwnCertificate = errors.New("the server's certificate does not come from a token; if its operator gave you that certificate, name it with --tls-ca")
)

// expectKey fails unless the peer has shown the public key of a certificate.
// TLS itself makes sure that it holds the private one.
func expectKey(state tls.ConnectionState, want tls.Certificate) error {
	public := want.PrivateKey.(ed25519.PrivateKey).Public().(ed25519.PublicKey)
	if len(state.PeerCertificates) == 0 || !public.Equal(state.PeerCertificates[0].PublicKey) {
		return errWrongToken
	}
	return nil
}

// serverTLS admits only the workers that know the token.
func serverTLS(token string) (*tls.Config, error) {
	keys, err := deriveKeys(token, rand.Text())
	if err != nil {
		return nil, err
	}
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		Certificates:           []tls.Certificate{keys.server},
		ClientAuth:             tls.RequireAnyClientCert,
		VerifyConnection:       func(state tls.ConnectionState) error { return expectKey(state, keys.worker) },
		SessionTicketsDisabled: true,
	}, nil
}

// workerTLS accepts only a server that knows the token. It serves one
// handshake at a time.
func workerTLS(token string) *tls.Config {
	var latest atomic.Pointer[tokenKeys] // a server that restarts has a new salt
	verify := func(state tls.ConnectionState) error {
		subject := state.PeerCertificates[0].Subject
		if subject.CommonName != tokenSubject {
			return errOwnCertificate
		}
		salt := subject.SerialNumber
		known := latest.Load()
		if known == nil || known.salt != salt {
			keys, err := deriveKeys(token, salt)
			if err != nil {
				return err
			}
			latest.Store(keys)
		}
		return expectKey(state, latest.Load().server)
	}
	return &tls.Config{
		MinVersion:           tls.VersionTLS13,
		InsecureSkipVerify:   true, // verify takes the place of a chain of trust
		VerifyConnection:     verify,
		GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &latest.Load().worker, nil },
	}
}

// wantsTokenKeys reports whether a handshake has failed on the certificate of a
// built-in server that has a token.
func wantsTokenKeys(err error) bool {
	failure, ok := errors.AsType[*tls.CertificateVerificationError](err)
	return ok && failure.UnverifiedCertificates[0].Subject.CommonName == tokenSubject
}
