// The product's mark and name, and the theme switch that both screens carry.
import { SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { toggleTheme } from '../state/settings';
import icon from './icon.svg';
import { IconButton } from './IconButton';

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <img src={icon} alt="" width={20} height={20} />
      Oddcell
    </span>
  );
}

export function ThemeSwitch(): ReactNode {
  return <IconButton label="Switch between light and dark" icon={SunMoon} onClick={toggleTheme} />;
}
