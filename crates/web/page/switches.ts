// The user port: a lamp and a switch for each pin.

import type { Kim, PortPin } from "#module";
import { wire } from "./buttons";
import { make, part } from "./dom";

interface Station {
  lamp: HTMLElement;
  toggle: HTMLElement;
}

export class SwitchPane {
  private readonly stations = new Map<string, Station>();

  constructor(private readonly kim: Kim) {}

  show(pins: PortPin[]): void {
    part("#switches").hidden = pins.length === 0;
    for (const { name, is_on, light } of pins) {
      const { lamp, toggle } = this.stations.get(name) ?? this.add(name);
      toggle.ariaChecked = String(is_on);
      lamp.ariaLabel = `${name} is ${light === 0 ? "dark" : light === 1 ? "lit" : "dim"}`;
      lamp.style.setProperty("--light", String(light));
    }
  }

  private add(name: string): Station {
    const [, port, bit = ""] = name;
    const lamp = make("i", { role: "img" });
    const toggle = make("button", { type: "button", role: "switch", ariaLabel: name });
    toggle.dataset.button = name;
    wire(this.kim, toggle);
    const station = make("div", {}, make("span", { ariaHidden: "true" }, bit), lamp, toggle);
    station.style.gridColumn = String(8 - Number(bit));
    part(`#port-${port}`).append(station);
    this.stations.set(name, { lamp, toggle });
    return { lamp, toggle };
  }
}
