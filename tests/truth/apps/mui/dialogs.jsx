import {
  Alert,
  Autocomplete,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  Stack,
  Switch,
  TextField,
} from "@mui/material";
import { useTool } from "plingside/react";
import { useState } from "react";
import { roleItems } from "./member-row.jsx";

const OFFICES = ["Lisbon", "Nairobi", "Osaka", "Toronto"];

export function RemoveDialog({ open, member, onClose }) {
  const confirmRef = useTool({ id: "confirm_remove", desc: `Remove ${member?.name}`, kind: "danger" });
  return (
    <Dialog open={open} onClose={() => onClose(false)}>
      <DialogTitle>Remove {member?.name}?</DialogTitle>
      <DialogActions>
        <Button onClick={() => onClose(false)}>Cancel</Button>
        <Button ref={confirmRef} color="error" onClick={() => onClose(true)}>
          Remove
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function MemberDialog({ onSave, onClose }) {
  const [member, setMember] = useState({ name: "", office: null, role: "viewer", active: true });
  const [error, setError] = useState();
  const set = (values) => setMember({ ...member, ...values });

  function submit(event) {
    event.preventDefault();
    setError(undefined);
    onSave(member).catch(setError);
  }

  return (
    <Dialog open fullWidth onClose={onClose}>
      <DialogTitle>Add a member</DialogTitle>
      <DialogContent>
        <Stack component="form" id="member" spacing={2} sx={{ pt: 1 }} onSubmit={submit}>
          {error && <Alert severity="error">{error.message}</Alert>}
          <TextField
            ref={useTool({ id: "name", desc: "Enter the name" })}
            label="Name"
            required
            value={member.name}
            onChange={({ target }) => set({ name: target.value })}
          />
          <Autocomplete
            ref={useTool({ id: "office", desc: "Choose the office" })}
            options={OFFICES}
            value={member.office}
            onChange={(_, office) => set({ office })}
            renderInput={(params) => <TextField {...params} label="Office" required />}
          />
          <TextField
            ref={useTool({ id: "new_role", desc: "Choose the new member's role" })}
            select
            label="Role"
            value={member.role}
            onChange={({ target }) => set({ role: target.value })}
          >
            {roleItems}
          </TextField>
          <FormControlLabel
            ref={useTool({ id: "new_active", desc: "Set whether the new member is active" })}
            label="Active"
            control={<Switch checked={member.active} onChange={(_, active) => set({ active })} />}
          />
        </Stack>
      </DialogContent>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button ref={useTool({ id: "save", desc: "Add the member" })} type="submit" form="member">
          Add
        </Button>
      </DialogActions>
    </Dialog>
  );
}
