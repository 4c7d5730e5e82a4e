// Generated from the Go types in this folder by `make generate`. Do not edit.
export const DATA_KEYS = ["fields","state","data","params","query","expect"];
export const MOST_REQUEST_CHARACTERS = 20000;
export const PACK_FAULT = "PACK_NEEDS_MENDING";
export const PACK_FORMAT = "plingside.pack/1";
export const PACK_INSTANCE = "plingside-pack-";
export const PACK_ROW_TOOL = "go_to_record";
export const PROSE_KEYS = ["label","description","message","reason","warning","title","examples","enum","default","const","error","summary","playbook","successHint"];
export const SOCKET_PROTOCOL = "plingside.1";
