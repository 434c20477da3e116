import { useEffect, useState } from 'preact/hooks';

const STORAGE_KEY = 'loopledger-theme';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();

let selectedTheme: string | null = null;
try {
  selectedTheme = localStorage.getItem(STORAGE_KEY);
} catch {
  // A browser may deny storage to a saved file.
}

const getTheme = (): string => selectedTheme ?? (prefersDark.matches ? 'dark' : 'light');

function applyTheme(): void {
  document.documentElement.style.colorScheme = getTheme();
  changes.dispatchEvent(new Event('change'));
}
applyTheme();
prefersDark.addEventListener('change', applyTheme);

export function toggleTheme(): void {
  selectedTheme = getTheme() === 'dark' ? 'light' : 'dark';
  applyTheme();
  try {
    localStorage.setItem(STORAGE_KEY, selectedTheme);
  } catch {
    // The choice then lasts until the page closes.
  }
}

export function useTheme(): string {
  const [theme, setTheme] = useState(getTheme);
  useEffect(() => {
    const onChange = () => setTheme(getTheme());
    changes.addEventListener('change', onChange);
    return () => changes.removeEventListener('change', onChange);
  }, []);
  return theme;
}

/** A color of the theme as a canvas needs it. */
export function getThemeColor(name: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
