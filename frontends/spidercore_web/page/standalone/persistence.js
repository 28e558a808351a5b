/** Asking the browser not to delete the stored games of its own accord. */

const WARNED = "spidercore has warned of Safari";

/** @returns {boolean} Whether to tell the player, who is told once, that Safari may delete them all the same. */
export function askToKeep() {
  navigator.storage?.persist?.().catch(() => {});
  const isOnTheHomeScreen = matchMedia("(display-mode: standalone)").matches;
  if (!navigator.vendor.startsWith("Apple") || isOnTheHomeScreen) return false;
  try {
    const isNews = !localStorage.getItem(WARNED);
    localStorage.setItem(WARNED, "yes");
    return isNews;
  } catch {
    return true;
  }
}
