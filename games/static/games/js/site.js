// The script of every page. It runs before the page's own.

import "./translations.js";
import "./forms.js";
import { noteAccount } from "./account.js";

noteAccount();
