import {
  Alert,
  Button,
  Snackbar,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TablePagination,
  TableRow,
  TextField,
  Typography,
} from "@mui/material";
import { useAgentState, useTool } from "plingside/react";
import { useCallback, useEffect, useState } from "react";
import { createMember, deleteMember, listMembers, resetMember, updateMember } from "./api.js";
import { MemberDialog, RemoveDialog } from "./dialogs.jsx";
import { MemberRow } from "./member-row.jsx";

const POLL_MS = 2000;

export function Members() {
  const [query, setQuery] = useState({ search: "", page: 1 });
  const [list, setList] = useState({ rows: [], total: 0 });
  const [notice, setNotice] = useState({ open: false });
  const [removal, setRemoval] = useState({ open: false });
  const [isAdding, setAdding] = useState(false);
  useAgentState("total", list.total);

  const load = useCallback(() => listMembers(query).then(setList), [query]);
  useEffect(() => {
    load();
    const timer = setInterval(load, POLL_MS);
    return () => clearInterval(timer);
  }, [load]);

  const tell = (severity, text) => setNotice({ open: true, severity, text });
  const save = (request, words) =>
    request
      .then(() => tell("success", words))
      .catch((error) => tell("error", error.message))
      .finally(load);

  function update(id, input) {
    setList({ ...list, rows: list.rows.map((row) => (row.id === id ? { ...row, ...input } : row)) });
    save(updateMember(id, input), "Member updated");
  }

  function closeRemoval(isConfirmed) {
    setRemoval({ ...removal, open: false });
    if (isConfirmed) save(deleteMember(removal.member.id), "Member removed");
  }

  async function add(input) {
    await createMember(input);
    setAdding(false);
    tell("success", "Member added");
    load();
  }

  const nextRef = useTool({ id: "next_page", desc: "Show the next page of members", kind: "read" });
  return (
    <Stack spacing={2}>
      <Typography variant="h5">Members</Typography>
      <Stack direction="row" spacing={2}>
        <TextField
          ref={useTool({ id: "search", desc: "Search members by name", kind: "read" })}
          label="Search"
          size="small"
          value={query.search}
          onChange={({ target }) => setQuery({ search: target.value, page: 1 })}
        />
        <Button
          ref={useTool({ id: "add_member", desc: "Open the form for a new member" })}
          variant="contained"
          onClick={() => setAdding(true)}
        >
          Add member
        </Button>
      </Stack>
      <Table size="small">
        <TableHead>
          <TableRow>
            {["Name", "Office", "Role", "Active", "Actions"].map((title) => (
              <TableCell key={title}>{title}</TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {list.rows.map((member) => (
            <MemberRow
              key={member.id}
              member={member}
              onUpdate={(input) => update(member.id, input)}
              onReset={() => save(resetMember(member.id), "Link sent")}
              onRemove={() => setRemoval({ open: true, member })}
            />
          ))}
        </TableBody>
      </Table>
      <TablePagination
        component="div"
        count={list.total}
        page={query.page - 1}
        rowsPerPage={5}
        rowsPerPageOptions={[]}
        onPageChange={(_, page) => setQuery({ ...query, page: page + 1 })}
        slotProps={{ actions: { nextButton: { ref: nextRef } } }}
      />
      <RemoveDialog {...removal} onClose={closeRemoval} />
      {isAdding && <MemberDialog onSave={add} onClose={() => setAdding(false)} />}
      <Snackbar
        open={notice.open}
        autoHideDuration={6000}
        onClose={() => setNotice({ ...notice, open: false })}
      >
        <Alert severity={notice.severity} variant="filled">
          {notice.text}
        </Alert>
      </Snackbar>
    </Stack>
  );
}
