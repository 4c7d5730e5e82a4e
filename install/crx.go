package install

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/binary"
	"encoding/pem"
	"errors"
	"slices"
)

const leastKeyBits = 2048

// ParseKey reads the key that signs an organisation's extension.
func ParseKey(text []byte) (*rsa.PrivateKey, error) {
	block, _ := pem.Decode(withoutBOM(text))
	if block == nil {
		return nil, errors.New("it is not a PEM file")
	}
	if block.Type == "ENCRYPTED PRIVATE KEY" || block.Headers["Proc-Type"] != "" {
		return nil, errors.New("it has a passphrase")
	}
	key, err := x509.ParsePKCS1PrivateKey(block.Bytes)
	if err != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		key, _ = parsed.(*rsa.PrivateKey)
	}
	if key == nil || key.N.BitLen() < leastKeyBits {
		return nil, errors.New("it is not a private RSA key of at least 2048 bits")
	}
	return key, nil
}

func publicKeyOf(key *rsa.PrivateKey) []byte {
	public, _ := x509.MarshalPKIXPublicKey(&key.PublicKey) // An RSA key always has one.
	return public
}

// idOf spells the start of a public key's hash in the letters a to p.
func idOf(publicKey []byte) string {
	var id []byte
	sum := sha256.Sum256(publicKey)
	for _, b := range sum[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&15)
	}
	return string(id)
}

// signCRX puts a CRX3 header, a protocol buffer of three messages, before a zipped extension.
func signCRX(archive []byte, key *rsa.PrivateKey) ([]byte, error) {
	const (
		signedDataID                         = 1
		proofPublicKey, proofSignature       = 1, 2
		headerProofWithRSA, headerSignedData = 2, 10000
	)
	public := publicKeyOf(key)
	id := sha256.Sum256(public)
	signed := protoField(signedDataID, id[:16])
	digest := sha256.Sum256(slices.Concat([]byte("CRX3 SignedData\x00"), uint32Of(len(signed)), signed, archive))
	signature, err := rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:])
	if err != nil {
		return nil, err
	}
	proof := slices.Concat(protoField(proofPublicKey, public), protoField(proofSignature, signature))
	header := slices.Concat(protoField(headerProofWithRSA, proof), protoField(headerSignedData, signed))
	return slices.Concat([]byte("Cr24"), uint32Of(3), uint32Of(len(header)), header, archive), nil
}

func protoField(number uint64, content []byte) []byte {
	const lengthDelimited = 2
	tag := binary.AppendUvarint(nil, number<<3|lengthDelimited)
	return append(binary.AppendUvarint(tag, uint64(len(content))), content...)
}

func uint32Of(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
