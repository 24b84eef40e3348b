package store

import (
	"crypto/sha256"
	"encoding/hex"
)

// Digest returns a SHA-256 in hex.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
