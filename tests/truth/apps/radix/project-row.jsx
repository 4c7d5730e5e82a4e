import { useRecord, useTool } from "plingside/react";
import { DropdownMenu } from "radix-ui";
import { PreviewSwitch, RegionSelect } from "./controls.jsx";

export function ProjectRow({ project, onMove, onPreviews, onRedeploy, onDelete }) {
  // The menu is drawn outside the row, so its items name the row.
  const redeployRef = useTool({ id: `redeploy@${project.id}`, desc: "Redeploy a project" });
  const askRef = useTool({ id: `ask_delete@${project.id}`, desc: "Ask to delete a project", kind: "read" });
  const deleteRef = useTool({
    id: "delete",
    desc: "Delete a project",
    kind: "danger",
    steps: [{ action: "menu@{{record}}" }, { action: "ask_delete@{{record}}" }, { action: "confirm_delete" }],
  });
  return (
    <tr ref={useRecord(project)}>
      <td>{project.name}</td>
      <td>
        <RegionSelect
          ref={useTool({ id: "region", desc: "Move a project to a region" })}
          value={project.region}
          onValueChange={onMove}
        />
      </td>
      <td>
        <PreviewSwitch
          ref={useTool({ id: "previews", desc: "Turn previews on or off" })}
          checked={project.previews}
          onCheckedChange={onPreviews}
        />
      </td>
      <td ref={deleteRef}>
        <DropdownMenu.Root>
          <DropdownMenu.Trigger ref={useTool({ id: "menu", desc: "Open a project's menu", kind: "read" })}>
            More
          </DropdownMenu.Trigger>
          <DropdownMenu.Portal>
            <DropdownMenu.Content className="menu">
              <DropdownMenu.Item ref={redeployRef} onSelect={onRedeploy}>
                Redeploy
              </DropdownMenu.Item>
              <DropdownMenu.Item ref={askRef} onSelect={onDelete}>
                Delete…
              </DropdownMenu.Item>
            </DropdownMenu.Content>
          </DropdownMenu.Portal>
        </DropdownMenu.Root>
      </td>
    </tr>
  );
}
