import { Select, Switch } from "radix-ui";

const REGIONS = { fra: "Frankfurt", iad: "Virginia", sin: "Singapore" };

export function RegionSelect({ ref, ...props }) {
  return (
    <Select.Root {...props}>
      <Select.Trigger ref={ref} aria-label="Region">
        <Select.Value /> <Select.Icon />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content className="menu">
          <Select.Viewport>
            {Object.entries(REGIONS).map(([value, label]) => (
              <Select.Item key={value} value={value}>
                <Select.ItemText>{label}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

export function PreviewSwitch(props) {
  return (
    <Switch.Root className="switch" aria-label="Previews" {...props}>
      <Switch.Thumb className="thumb" />
    </Switch.Root>
  );
}
