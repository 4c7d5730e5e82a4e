import { Button, MenuItem, Select, Switch, TableCell, TableRow } from "@mui/material";
import { useRecord, useTool } from "plingside/react";

export const roleItems = ["Viewer", "Editor", "Admin"].map((label) => (
  <MenuItem key={label} value={label.toLowerCase()}>
    {label}
  </MenuItem>
));

export function MemberRow({ member, onUpdate, onReset, onRemove }) {
  return (
    <TableRow ref={useRecord(member)}>
      <TableCell>{member.name}</TableCell>
      <TableCell>{member.office}</TableCell>
      <TableCell>
        <Select
          ref={useTool({ id: "role", desc: "Change a member's role" })}
          size="small"
          value={member.role}
          onChange={({ target }) => onUpdate({ role: target.value })}
        >
          {roleItems}
        </Select>
      </TableCell>
      <TableCell>
        <Switch
          ref={useTool({ id: "active", desc: "Suspend or restore a member" })}
          checked={member.active}
          onChange={({ target }) => onUpdate({ active: target.checked })}
        />
      </TableCell>
      <TableCell>
        <Button
          ref={useTool({ id: "reset_password", desc: "Send a link to reset the password" })}
          onClick={onReset}
        >
          Reset password
        </Button>
        <Button ref={useTool({ id: "remove", desc: "Remove a member" })} color="error" onClick={onRemove}>
          Remove
        </Button>
      </TableCell>
    </TableRow>
  );
}
